// The Narrator's tray of those who are not on the map. Drag one onto the map, or tap it and then a spot.
import { act, placeText } from "./asking.js";
import { inSight } from "./fog.js";
import { element, state, tokenOf, watch } from "./state.js";
import { container, onMap, placeOf, snapped } from "./surface.js";
import { chooseTool, setHint } from "./tools.js";

const tray = element.querySelector(".map-tray");

// A hidden one that is put out of sight under fog appears when the party sees it.
function put(ids, spot) {
  const at = spot && snapped(onMap(spot), 5);
  const whenSeen = at && ids.some((id) => state.figures[id]?.hidden) && state.fog && !inSight(at);
  chooseTool();
  act({ do: "place", map: state.map.id, "targets[]": ids, at: at && placeText(at), when_seen: whenSeen || null });
}

function chip(ids, name, side) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  Object.assign(button.dataset, { side });
  button.draggable = true;
  button.addEventListener("dragstart", ({ dataTransfer }) => dataTransfer.setData("text/x-character", ids.join(" ")));
  button.addEventListener("click", () => {
    chooseTool({ tap: (at) => put(ids, at) });
    setHint(`${name}: tap the place.`, { Anywhere: () => put(ids), Cancel: () => chooseTool() });
    container.focus({ preventScroll: true });
  });
  return button;
}

// One for all of the party who wait, and one for all the others who are in the open.
function groupChips(waiting) {
  return Object.entries({ party: "All the party", foe: "All the others" }).flatMap(([side, name]) => {
    const ids = waiting.filter(([, each]) => each.side === side && !each.hidden).map(([id]) => id);
    return ids.length > 1 ? [chip(ids, name, side)] : [];
  });
}

let listed;

function draw() {
  const waiting = Object.entries(state.figures ?? {}).filter(([id]) => !tokenOf(id));
  const now = JSON.stringify(waiting.map(([id, { name, side, hidden }]) => [id, name, side, hidden]));
  if (now === listed) return;
  listed = now;
  tray.hidden = !waiting.length;
  const singles = waiting.map(([id, { name, side }]) => chip([id], name, side));
  tray.querySelector("div").replaceChildren(...groupChips(waiting), ...singles);
}

if (tray) {
  watch(["tokens", "figures"], draw);
  container.addEventListener("dragover", (event) => event.preventDefault());
  container.addEventListener("drop", (event) => {
    event.preventDefault();
    const ids = event.dataTransfer.getData("text/x-character");
    if (ids) put(ids.split(" "), placeOf(event));
  });
}
