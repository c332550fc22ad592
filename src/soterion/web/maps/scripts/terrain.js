// Draws the grid, walls, windows, doors, chests, dropped weapons and traps.
import { ensure } from "../../scripts/elements.js";
import { state, watch, watchValues } from "./state.js";
import { SQUARE, addLine, addPin, addShape, container, copyPattern } from "./drawing.js";
import { findMiddle, listCorners, measure } from "./geometry.js";
import { getScenery, watchScenery } from "./scenery/data.js";

const HEAVY_EVERY = 5;
const paper = addShape("paper", "paper");
const [fine, heavy] = [addLine("grid-line", "grid"), addLine("grid-line heavy", "grid")];
const wallLines = [addLine("wall-edge", "walls"), addLine("wall", "walls")];
const windowLines = [addLine("window-edge", "walls"), addLine("window", "walls"), addLine("window-bars", "walls")];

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

watchScenery(() => wallLines.forEach((each) => each.trace(getScenery().walls)), ["walls"]);
watchScenery(() => windowLines.forEach((each) => each.trace(getScenery().windows)), ["windows"]);
watch(["map"], () => container.classList.toggle("pictured", Boolean(state.map?.tiles)));

/**
 * Name a door, chest or trap with its state, and give it the classes that choose its icon.
 * @param {HTMLElement} button @param {string} name @param {Guarded & { open?: boolean }} thing
 */
function showState(button, name, { open, locked, secret, trapped, disabled }) {
  const marks = { open, locked, secret, trapped, harmless: disabled };
  for (const [each, is] of Object.entries(marks)) button.classList.toggle(each, Boolean(is));
  const shut = locked ? "locked" : open === false && "closed";
  const words = [name, secret && "secret", open ? "open" : shut, trapped && "trapped", disabled && "disabled"];
  button.title = words.filter(Boolean).join(", ");
  button.setAttribute("aria-label", button.title);
}

/** Return an open door's leaves, which stand ajar at each end of its gap. @param {Door} door */
function swing({ start, end }) {
  const [east, south] = [0, 1].map((axis) => (end[axis] - start[axis]) * Math.min(0.5, 2.5 / measure(start, end)));
  return [start, end].map(([x, y], far) => {
    const inwards = far ? -0.35 : 0.35;
    return [
      [x, y],
      [x + east * inwards - south * 0.9, y + south * inwards + east * 0.9]
    ];
  });
}

// A door's button is kept from one drawing to the next, since it may have the focus.
/** @type {Map<string, { button: HTMLElement, lines: ReturnType<typeof addLine>[], marker: L.Marker }>} */
const doors = new Map();

watch(["doors"], () => {
  for (const [id, { lines, marker }] of doors) {
    if (state.doors.some((door) => door.id === id)) continue;
    [...lines, marker].forEach((each) => each.remove());
    doors.delete(id);
  }
  for (const door of state.doors) {
    const { id, name, start, end, open, secret } = door;
    if (!doors.has(id)) {
      const button = copyPattern("door");
      const lines = [addLine("door-edge", "walls"), addLine("door-leaf", "walls")];
      doors.set(id, { button, lines, marker: addPin(start, button, "doors") });
    }
    const { button, lines, marker } = ensure(doors.get(id));
    const [x, y] = findMiddle([start, end]);
    marker.setLatLng([y, x]);
    for (const each of lines) {
      const classes = each.trace(open ? swing(door) : [start, end]).getElement()?.classList;
      classes?.toggle("open", open);
      classes?.toggle("secret", Boolean(secret));
    }
    Object.assign(button.dataset, { door: id, thing: `door:${id}` });
    showState(button, name || "Door", door);
  }
});

// This is apart from the drawing, so that a move does not have every wall painted again.
watch(["doors", "tokens"], () => {
  for (const { id, start, end } of state.doors) {
    doors.get(id)?.button.classList.toggle("stood-in", isStoodOn(findMiddle([start, end])));
  }
});

/** @type {L.Marker[]} */
let markers = [];
watchValues(["markers", "tokens"], () => [state.markers, state.markers.map(({ at }) => isStoodOn(at))], () => {
  markers.forEach((each) => each.remove());
  markers = state.markers.map((marker) => {
    const { id, kind, name, at } = marker;
    const mark = copyPattern(kind);
    Object.assign(mark.dataset, { marker: id, kind }, kind === "dropped" ? {} : { thing: `${kind}:${id}` });
    showState(mark, name, marker);
    const underfoot = mark.classList.toggle("underfoot", isStoodOn(at));
    return addPin(at, mark, underfoot ? "doors" : "marks");
  });
});
