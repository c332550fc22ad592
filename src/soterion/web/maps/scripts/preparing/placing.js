// Putting an encounter, a trap or the party in place: press its button, and tap the map.
import { base } from "../../../scripts/requests.js";
import { send } from "../../../scripts/sending.js";
import { placeText } from "../requests.js";

/** @param {Board} board */
export function addPlacing(board) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-place]");
    if (!button) return;
    const given = new URLSearchParams(button.dataset.place);

    /** @param {Place} at */
    const put = (at) => {
      board.chooseTool();
      const { id, foggy, inPlay } = board.currentMap();
      const unseen = "hidden" in button.dataset && foggy && !(inPlay && board.inSight(at));
      const fields = { do: "place", map: id, at: placeText(board.snapped(at, 5)), when_seen: String(unseen) };
      send(button, { address: `${base}act`, fields: [...given, ...Object.entries(fields)] });
    };
    board.chooseTool({ tap: put });
    board.setHint(`Tap the place for ${button.dataset.name}.`, { Cancel: () => board.chooseTool() });
    board.leaflet.getContainer().focus();
  });
}
