// The Narrator's tray of those who are not on the map. Drag one onto the map, or tap it and then a spot.
import { find } from "../../scripts/elements.js";
import { act, placeText } from "./requests.js";
import { inSight } from "./fog.js";
import { element, state, tokenOf, watch } from "./state.js";
import { container, onMap, placeOf, snapped } from "./drawing.js";
import { chooseTool, setHint } from "./tools.js";

const tray = element.querySelector(".map-tray");

/**
 * Place characters. A hidden one that is put under fog appears when the party sees it.
 * @param {string[]} ids @param {Place} [spot]
 */
function put(ids, spot) {
  const at = spot && snapped(onMap(spot), 5);
  const whenSeen = at && ids.some((id) => state.figures[id]?.hidden) && state.fog && !inSight(at);
  chooseTool();
  act({ do: "place", map: state.map?.id, "targets[]": ids, at: at && placeText(at), when_seen: whenSeen || null });
}

/** @param {string[]} ids @param {string} name @param {string} side */
function chip(ids, name, side) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  Object.assign(button.dataset, { side });
  button.draggable = true;
  button.addEventListener("dragstart", ({ dataTransfer }) => dataTransfer?.setData("text/x-character", ids.join(" ")));
  button.addEventListener("click", () => {
    chooseTool({ tap: (at) => put(ids, at) });
    setHint(`${name}: tap the place.`, { Anywhere: () => put(ids), Cancel: () => chooseTool() });
    container.focus({ preventScroll: true });
  });
  return button;
}

/** Make one button for the party, and one for the others who are not hidden. @param {[string, Figure][]} waiting */
function groupChips(waiting) {
  return Object.entries({ party: "All the party", foe: "All the others" }).flatMap(([side, name]) => {
    const ids = waiting.filter(([, each]) => each.side === side && !each.hidden).map(([id]) => id);
    return ids.length > 1 ? [chip(ids, name, side)] : [];
  });
}

let listed = "";

/** @param {HTMLElement} tray */
function draw(tray) {
  const waiting = Object.entries(state.figures).filter(([id]) => !tokenOf(id));
  const now = JSON.stringify(waiting.map(([id, { name, side, hidden }]) => [id, name, side, hidden]));
  if (now === listed) return;
  listed = now;
  tray.hidden = !waiting.length;
  const singles = waiting.map(([id, { name, side }]) => chip([id], name, side));
  find("div", tray).replaceChildren(...groupChips(waiting), ...singles);
}

if (tray) {
  watch(["tokens", "figures"], () => draw(tray));
  container.addEventListener("dragover", (event) => event.preventDefault());
  container.addEventListener("drop", (event) => {
    event.preventDefault();
    const ids = event.dataTransfer?.getData("text/x-character");
    if (ids) put(ids.split(" "), placeOf(event));
  });
}
