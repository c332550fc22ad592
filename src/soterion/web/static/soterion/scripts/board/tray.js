// The Narrator's tray of those who are not on the map. Drag one onto the map, or tap it and then a spot.
import { act, placeText } from "./asking.js";
import { inSight } from "./fog.js";
import { element, state, tokenOf, watch } from "./state.js";
import { container, onMap, placeOf, snapped } from "./surface.js";
import { chooseTool, setHint } from "./tools.js";

const tray = element.querySelector(".map-tray");

// A hidden one that is put out of sight under fog appears when the party sees it.
function put(id, spot) {
  const at = spot && snapped(onMap(spot), 5);
  const whenSeen = at && state.figures[id]?.hidden && state.fog && !inSight(at);
  chooseTool();
  act({ do: "place", map: state.map.id, target: id, at: at && placeText(at), when_seen: whenSeen || null });
}

function chip([id, { name, side }]) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  Object.assign(button.dataset, { side });
  button.draggable = true;
  button.addEventListener("dragstart", ({ dataTransfer }) => dataTransfer.setData("text/x-character", id));
  button.addEventListener("click", () => {
    chooseTool({ tap: (at) => put(id, at) });
    setHint(`Tap where ${name} stands.`, { Anywhere: () => put(id), Cancel: () => chooseTool() });
    container.focus({ preventScroll: true });
  });
  return button;
}

let listed;

function draw() {
  const waiting = Object.entries(state.figures ?? {}).filter(([id]) => !tokenOf(id));
  const now = JSON.stringify(waiting.map(([id, { name, side }]) => [id, name, side]));
  if (now === listed) return;
  listed = now;
  tray.hidden = !waiting.length;
  tray.querySelector("div").replaceChildren(...waiting.map(chip));
}

if (tray) {
  watch(["tokens", "figures"], draw);
  container.addEventListener("dragover", (event) => event.preventDefault());
  container.addEventListener("drop", (event) => {
    event.preventDefault();
    const id = event.dataTransfer.getData("text/x-character");
    if (id) put(id, placeOf(event));
  });
}
