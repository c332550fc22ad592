// The Narrator's tray of those who are not on the map. Drag one onto the map, or tap it and then a spot.
import { create, find } from "../../scripts/elements.js";
import { act, formatPlace } from "./requests.js";
import { isInSight } from "./fog.js";
import { element, getToken, state, watchValues } from "./state.js";
import { clamp, container, locate, snap } from "./drawing.js";
import { chooseTool, setHint } from "./tools.js";

const tray = element.querySelector(".map-tray");

/** Place characters. A hidden one under fog appears when it is seen. @param {string[]} ids @param {Place} [spot] */
function put(ids, spot) {
  const at = spot && snap(clamp(spot), 5);
  const whenSeen = at && ids.some((id) => state.figures[id]?.hidden) && state.fog && !isInSight(at);
  chooseTool();
  act({ do: "place", map: state.map?.id, "targets[]": ids, at: at && formatPlace(at), when_seen: whenSeen || null });
}

/** @param {string[]} ids @param {string} name @param {string} side */
function makeChip(ids, name, side) {
  const button = create("button", { type: "button", textContent: name, draggable: true });
  button.dataset.side = side;
  button.addEventListener("dragstart", ({ dataTransfer }) => dataTransfer?.setData("text/x-character", ids.join(" ")));
  button.addEventListener("click", () => {
    chooseTool({ tap: (at) => put(ids, at) });
    setHint(`${name}: tap the place.`, { Anywhere: () => put(ids), Cancel: () => chooseTool() });
    container.focus({ preventScroll: true });
  });
  return button;
}

/** Make one button each for the party, the others in the open, and the hidden. @param {[string, Figure][]} waiting */
function makeGroupChips(waiting) {
  const groups = [
    { name: "All the party", side: "party", hidden: false },
    { name: "All the others", side: "foe", hidden: false },
    { name: "All the hidden", side: "foe", hidden: true },
  ];
  return groups.flatMap(({ name, side, hidden }) => {
    const ids = waiting.filter(([, each]) => each.side === side && Boolean(each.hidden) === hidden).map(([id]) => id);
    return ids.length > 1 ? [makeChip(ids, name, side)] : [];
  });
}

const listWaiting = () => Object.entries(state.figures).filter(([id]) => !getToken(id));
const describeWaiting = () => listWaiting().map(([id, { name, side, hidden }]) => [id, name, side, hidden]);

if (tray) {
  watchValues(["tokens", "figures"], describeWaiting, () => {
    const waiting = listWaiting();
    tray.hidden = !waiting.length;
    const singles = waiting.map(([id, { name, side }]) => makeChip([id], name, side));
    find("div", tray).replaceChildren(...makeGroupChips(waiting), ...singles);
  });
  container.addEventListener("dragover", (event) => event.preventDefault());
  container.addEventListener("drop", (event) => {
    event.preventDefault();
    const ids = event.dataTransfer?.getData("text/x-character");
    if (ids) put(ids.split(" "), locate(event));
  });
}
