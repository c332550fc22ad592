// Draws the grid, walls, doors, dropped weapons and traps.
import { required } from "../../scripts/elements.js";
import { RETRY, fetchData } from "./requests.js";
import { state, watch } from "./state.js";
import { SQUARE, container, copyOf, line, pin, shape } from "./drawing.js";

const HEAVY_EVERY = 5;
const paper = shape([], "paper", "paper");
const [fine, heavy] = [line([], "grid-line", "grid"), line([], "grid-line heavy", "grid")];
const wallLines = [line([], "wall-edge", "walls"), line([], "wall", "walls")];
/** @type {Place[][]} */
let segments = [];
/** @type {string | undefined} */
let wallsFrom;

export const walls = () => segments;
/** @param {Place} at */
const isStoodOn = ([x, y]) => state.tokens.some(({ at }) => Math.hypot(at[0] - x, at[1] - y) < SQUARE / 3);

/** @param {BoardMap} map */
function drawGrid({ size: [width, height], grid }) {
  /** @type {Record<string, Place[][]>} */
  const lines = { fine: [], heavy: [] };
  [width, height].forEach((far, axis) => {
    for (let count = 0, at = grid[axis] % SQUARE; at <= far; count++, at += SQUARE) {
      lines[count % HEAVY_EVERY ? "fine" : "heavy"].push(axis ? [
        [0, at],
        [width, at]
      ] : [
        [at, 0],
        [at, height]
      ]);
    }
  });
  paper.trace([
    [0, 0],
    [width, 0],
    [width, height],
    [0, height]
  ]);
  fine.trace(lines.fine);
  heavy.trace(lines.heavy);
}

/** @param {Place[][]} fresh */
function drawWalls(fresh) {
  segments = fresh;
  wallLines.forEach((each) => each.trace(fresh));
}

/** @param {string} from */
async function fetchWalls(from) {
  if (from !== wallsFrom) return;
  const answer = await fetchData(from);
  if (!answer) setTimeout(fetchWalls, RETRY, from);
  else if (from === wallsFrom) drawWalls(answer.walls);
}

/** @type {BoardMap | null} */
let drawnMap = null;
watch(["map"], () => {
  const { map } = state;
  if (map?.id !== drawnMap?.id) drawWalls([]);
  /** @param {BoardMap | null} each */
  const gridOf = (each) => String([each?.size, each?.grid]);
  if (map && gridOf(map) !== gridOf(drawnMap)) drawGrid(map);
  container.classList.toggle("pictured", Boolean(map?.tiles));
  drawnMap = map;
  if (map?.walls === wallsFrom) return;
  wallsFrom = map?.walls;
  if (wallsFrom) fetchWalls(wallsFrom);
});

// A door's button is kept from one drawing to the next, since it may have the focus.
/** @type {Map<string, { button: HTMLElement, lines: ReturnType<typeof line>[], marker: L.Marker }>} */
const doors = new Map();

/** @param {Door} door */
function drawDoor({ id, name, start, end, open }) {
  if (!doors.has(id)) {
    const button = copyOf("door");
    const lines = [line([], "door-edge", "walls"), line([], "door-leaf", "walls")];
    doors.set(id, { button, lines, marker: pin(start, button, "doors") });
  }
  const { button, lines, marker } = required(doors.get(id));
  const [x, y] = start.map((feet, axis) => (feet + end[axis]) / 2);
  marker.setLatLng([y, x]);
  for (const each of lines) each.trace([start, end]).getElement()?.classList.toggle("open", open);
  button.dataset.door = id;
  button.classList.toggle("stood-in", isStoodOn([x, y]));
  button.classList.toggle("open", open);
  button.title = `${open ? "Close" : "Open"} ${name || "the door"}`;
  button.setAttribute("aria-label", button.title);
}

watch(["doors", "tokens"], () => {
  const standing = new Set(state.doors.map(({ id }) => id));
  for (const [id, { lines, marker }] of doors) {
    if (standing.has(id)) continue;
    [...lines, marker].forEach((each) => each.remove());
    doors.delete(id);
  }
  state.doors.forEach(drawDoor);
});

/** @type {L.Marker[]} */
let markers = [];
watch(["markers", "tokens"], () => {
  markers.forEach((each) => each.remove());
  markers = state.markers.map(({ id, kind, name, at }) => {
    const mark = Object.assign(copyOf(kind), { title: name });
    mark.dataset.marker = id;
    mark.setAttribute("aria-label", name);
    const underfoot = mark.classList.toggle("underfoot", isStoodOn(at));
    return pin(at, mark, underfoot ? "doors" : "marks");
  });
});
