// Dragging out rooms, corridors and ground. They keep to the grid, and the server gives floors their walls.
import { find } from "../../../scripts/elements.js";
import { listCorners } from "../geometry.js";
import { queueAction } from "./queue.js";
import { round } from "./snapping.js";
import { addEditorTool, readOption } from "./toolbar.js";
import { makeTwoPointTool } from "./two-point-tool.js";

const SQUARE = 5;
const GRAZE = 1; // feet
const OVAL_CORNERS = 24;
const OPPOSITE = "Tap the opposite corner.";

/** Move to a line of the grid. @param {Board} board @param {Place} at @param {(squares: number) => number} pick */
function toGrid(board, at, pick) {
  const { grid } = board.getMap();
  return at.map((feet, axis) => grid[axis] + pick((feet - grid[axis]) / SQUARE) * SQUARE);
}

/**
 * Return a rectangle's corners, cut to what the map can hold.
 * @param {Board} board @param {Place} from @param {Place} to
 */
function makeBox(board, from, to) {
  const { size, tiles } = board.getMap();
  /** @param {Place} at */
  const cut = (at) => round(at.map((feet, axis) => Math.min(Math.max(feet, 0), tiles ? size[axis] : Infinity)));
  return listCorners(cut(from), cut(to));
}

/**
 * Cover every square between those that two places are in.
 * @param {Board} board @param {Place} from @param {Place} to
 */
function coverSquares(board, from, to) {
  const [one, other] = [from, to].map((at) => toGrid(board, at.map((feet) => Math.max(feet, 0)), Math.floor));
  const low = one.map((feet, axis) => Math.min(feet, other[axis]));
  return makeBox(board, low, one.map((feet, axis) => Math.max(feet, other[axis]) + SQUARE));
}

/**
 * Cover the squares that a drag passes over. One that is only grazed is left out, so its corners can be dragged too.
 * @param {Board} board @param {Place} from @param {Place} to
 */
function paintSquares(board, from, to) {
  const inwards = from.map((feet, axis) => Math.min(Math.max((to[axis] - feet) / 2, -GRAZE), GRAZE));
  const start = from.map((feet, axis) => feet + inwards[axis]);
  return coverSquares(board, start, to.map((feet, axis) => feet - inwards[axis]));
}

/**
 * Go from corner to corner of the grid, and at least one square each way.
 * @param {Board} board @param {Place} from @param {Place} to
 */
function spanCorners(board, from, to) {
  const [one, other] = [from, to].map((at) => toGrid(board, at, Math.round));
  const square = toGrid(board, from, Math.floor);
  const low = one.map((feet, axis) => (feet === other[axis] ? square[axis] : Math.min(feet, other[axis])));
  return makeBox(board, low, low.map((feet, axis) => feet + (Math.abs(one[axis] - other[axis]) || SQUARE)));
}

/**
 * A corridor runs the longer way first, and then turns once.
 * @param {Board} board @param {Place} from @param {Place} to
 */
function listLegs(board, from, to) {
  const bend = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]) ? [to[0], from[1]] : [from[0], to[1]];
  const isStraight = String(toGrid(board, bend, Math.floor)) === String(toGrid(board, to, Math.floor));
  return [coverSquares(board, from, bend), ...(isStraight ? [] : [coverSquares(board, bend, to)])];
}

/** Outline the oval in a box, for its sketch. @param {Place[]} box */
function sketchOval([from, , to]) {
  return Array.from({ length: OVAL_CORNERS }, (_, step) => [Math.cos, Math.sin].map((part, axis) => {
    return (from[axis] + to[axis] + (to[axis] - from[axis]) * part((2 * Math.PI * step) / OVAL_CORNERS)) / 2;
  }));
}

/** @param {Place[]} box */
const describeSize = ([from, , to]) => `${round([to[0] - from[0], to[1] - from[1]]).join(" × ")} ft`;

/** @param {Board} board @param {AreaOptions} options */
function addAreaTool(board, { shape, describe, outline = (box) => box, ...tool }) {
  const sketched = board.addShape("sketched box");
  /** @type {L.Marker | null} */
  let reading = null;
  return addEditorTool(board, makeTwoPointTool(board, {
    ...tool,
    growsMap: true,
    sketch(from, to) {
      const boxes = from && to ? shape(from, to) : [];
      sketched.trace(boxes.map((box) => [outline(box)]));
      reading?.remove();
      reading = to && from !== to && boxes.length === 1 ? board.addLabel(to, describeSize(boxes[0]), "above") : null;
    },
    take: (from, to) => queueAction(board, { do: "draw-map", ...describe(shape(from, to)) }),
  }));
}

/** @param {Board} board */
function addGroundTool(board) {
  const [kinds, depth] = [find("select#tool-ground"), find("input#tool-depth")];
  const showDepth = () => (find("[data-depth]").hidden = kinds.value !== "pit");
  const readDepth = () => (kinds.value === "pit" && depth.value) || 0;
  kinds.addEventListener("change", showDepth);
  addAreaTool(board, {
    label: "Ground",
    hint: "Drag over the squares to paint. Later ground covers earlier.",
    next: OPPOSITE,
    start: showDepth,
    shape: (from, to) => [paintSquares(board, from, to)],
    describe: ([corners]) => ({ ground: [{ kind: kinds.value, corners, depth_ft: readDepth() }] }),
  });
}

/** Add the tools, and return the button for rooms. @param {Board} board */
export function addAreaTools(board) {
  const isRound = () => readOption("shape") === "round";
  addGroundTool(board);
  addAreaTool(board, {
    label: "Corridor",
    hint: "Drag from inside one room to inside another.",
    next: "Tap its other end.",
    shape: (from, to) => listLegs(board, from, to),
    describe: (floors) => ({ floors, doors: readOption("doors") }),
  });
  return addAreaTool(board, {
    label: "Room",
    hint: "Drag out a room. Rooms that overlap become one.",
    next: OPPOSITE,
    shape: (from, to) => [spanCorners(board, from, to)],
    describe: (floors) => (isRound() ? { round_floors: floors.map(([from, , to]) => [from, to]) } : { floors }),
    outline: (box) => (isRound() ? sketchOval(box) : box),
  });
}
