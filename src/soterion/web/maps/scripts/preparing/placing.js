// Putting an encounter, a trap or the party in place: press its button, and tap the map.
import { base } from "../../../scripts/requests.js";
import { send } from "../../../scripts/sending.js";
import { formatPlace } from "../requests.js";
import { on } from "../../../scripts/elements.js";

/** @param {Board} board */
export function addPlacing(board) {
  on("click", "[data-place]", (button) => {
    const given = new URLSearchParams(button.dataset.place);

    /** @param {Place} at */
    const put = (at) => {
      board.chooseTool();
      const { id, foggy, inPlay } = board.getMap();
      const unseen = "hidden" in button.dataset && foggy && !(inPlay && board.isInSight(at));
      const fields = { do: "place", map: id, at: formatPlace(board.snap(at, 5)), when_seen: String(unseen) };
      send(button, { address: `${base}act`, fields: [...given, ...Object.entries(fields)] });
    };
    board.chooseTool({ tap: put });
    board.setHint(`Tap the place for ${button.dataset.name}.`, { Cancel: () => board.chooseTool() });
    board.leaflet.getContainer().focus();
  });
}
