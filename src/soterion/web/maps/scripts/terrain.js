// Draws the grid, walls, doors, dropped weapons and traps.
import { ensure } from "../../scripts/elements.js";
import { RETRY, fetchData } from "./requests.js";
import { state, watch, watchValues } from "./state.js";
import { SQUARE, addLine, addPin, addShape, container, copyPattern } from "./drawing.js";
import { listCorners, measure } from "./geometry.js";

const HEAVY_EVERY = 5;
const paper = addShape("paper", "paper");
const [fine, heavy] = [addLine("grid-line", "grid"), addLine("grid-line heavy", "grid")];
const wallLines = [addLine("wall-edge", "walls"), addLine("wall", "walls")];
/** @type {Place[][]} */
let segments = [];

export const getWalls = () => segments;
/** @param {Place} at */
const isStoodOn = (at) => state.tokens.some((token) => measure(token.at, at) < SQUARE / 3);

watchValues(["map"], () => [state.map?.size, state.map?.grid], () => {
  if (!state.map) return;
  const { size, grid } = state.map;
  /** @type {Record<string, Place[][]>} */
  const lines = { fine: [], heavy: [] };
  size.forEach((far, axis) => {
    for (let count = 0, at = grid[axis] % SQUARE; at <= far; count++, at += SQUARE) {
      const ends = [0, size[1 - axis]].map((end) => (axis ? [end, at] : [at, end]));
      lines[count % HEAVY_EVERY ? "fine" : "heavy"].push(ends);
    }
  });
  paper.trace(listCorners([0, 0], size));
  fine.trace(lines.fine);
  heavy.trace(lines.heavy);
});

/** @param {Place[][]} fresh */
function drawWalls(fresh) {
  segments = fresh;
  wallLines.forEach((each) => each.trace(fresh));
}

async function fetchWalls(from = state.map?.walls) {
  if (!from || from !== state.map?.walls) return;
  const answer = await fetchData(from);
  if (!answer) setTimeout(fetchWalls, RETRY, from);
  else if (from === state.map?.walls) drawWalls(answer.walls);
}

watchValues(["map"], () => [state.map?.id], () => drawWalls([]));
watchValues(["map"], () => [state.map?.walls], fetchWalls);
watch(["map"], () => container.classList.toggle("pictured", Boolean(state.map?.tiles)));

// A door's button is kept from one drawing to the next, since it may have the focus.
/** @type {Map<string, { button: HTMLElement, lines: ReturnType<typeof addLine>[], marker: L.Marker }>} */
const doors = new Map();

watch(["doors", "tokens"], () => {
  for (const [id, { lines, marker }] of doors) {
    if (state.doors.some((door) => door.id === id)) continue;
    [...lines, marker].forEach((each) => each.remove());
    doors.delete(id);
  }
  for (const { id, name, start, end, open } of state.doors) {
    if (!doors.has(id)) {
      const button = copyPattern("door");
      const lines = [addLine("door-edge", "walls"), addLine("door-leaf", "walls")];
      doors.set(id, { button, lines, marker: addPin(start, button, "doors") });
    }
    const { button, lines, marker } = ensure(doors.get(id));
    const [x, y] = start.map((feet, axis) => (feet + end[axis]) / 2);
    marker.setLatLng([y, x]);
    for (const each of lines) each.trace([start, end]).getElement()?.classList.toggle("open", open);
    button.dataset.door = id;
    button.classList.toggle("stood-in", isStoodOn([x, y]));
    button.classList.toggle("open", open);
    button.title = `${open ? "Close" : "Open"} ${name || "the door"}`;
    button.setAttribute("aria-label", button.title);
  }
});

/** @type {L.Marker[]} */
let markers = [];
watch(["markers", "tokens"], () => {
  markers.forEach((each) => each.remove());
  markers = state.markers.map(({ id, kind, name, at }) => {
    const mark = Object.assign(copyPattern(kind), { title: name });
    mark.dataset.marker = id;
    mark.setAttribute("aria-label", name);
    const underfoot = mark.classList.toggle("underfoot", isStoodOn(at));
    return addPin(at, mark, underfoot ? "doors" : "marks");
  });
});
