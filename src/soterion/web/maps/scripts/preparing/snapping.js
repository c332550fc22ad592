// Finds the wall, door or wall end nearest to a press, and snaps new walls to them.
import { measure } from "../geometry.js";

const REACH = { mouse: 10, touch: 20 }; // pixels
const OVERLAP = 0.03; // feet by which a wall runs into the side of another, so that rounding leaves no gap

/** @param {Place} at */
export const round = (at) => at.map((feet) => Math.round(feet * 100) / 100);
/** @param {Board} board @param {ToolInput} input */
export const getReach = (board, { touch }) => REACH[touch ? "touch" : "mouse"] / board.pixelsPerFoot();

/** @param {Board} board @returns {Barrier[]} */
export const listBarriers = (board) => [
  ...board.state.doors.map((door) => ({ ends: [door.start, door.end], door })),
  ...board.getWalls().map((ends) => ({ ends })),
];

/** @param {Place[]} ends @param {Place} at */
export function project([from, to], at) {
  const [east, south] = [to[0] - from[0], to[1] - from[1]];
  const along = ((at[0] - from[0]) * east + (at[1] - from[1]) * south) / (east ** 2 + south ** 2 || 1);
  const part = Math.min(Math.max(along, 0), 1);
  return [from[0] + part * east, from[1] + part * south];
}

/** @template T @param {T[]} things @param {(thing: T) => number} distance @param {number} within */
export function findNearest(things, distance, within) {
  let found = null;
  for (const each of things) {
    const feet = distance(each);
    if (feet < within)[found, within] = [each, feet];
  }
  return found;
}

/** @param {Board} board @param {Place} at @param {ToolInput} input */
export function findEnd(board, at, input, among = listBarriers(board)) {
  return findNearest(among.flatMap(({ ends }) => ends), (end) => measure(end, at), getReach(board, input));
}

/** @param {Board} board @param {Place} at @param {ToolInput} input */
export function findBarrier(board, at, input, among = listBarriers(board)) {
  return findNearest(among, ({ ends }) => measure(project(ends, at), at), getReach(board, input));
}

/** Snap to an end, a side, an edge or else the grid. @param {Board} board @param {Place} at @param {ToolInput} input */
export function snapEnd(board, at, input, among = listBarriers(board)) {
  const end = findEnd(board, at, input, among);
  if (end) return end;
  const free = (input.shift || input.fine ? at : board.snap(at)).map((feet, axis) => {
    const edges = [0, board.getMap().size[axis]];
    const within = input.fine ? 0 : Math.min(getReach(board, input), 2.5);
    return findNearest(edges, (edge) => Math.abs(edge - at[axis]), within) ?? feet;
  });
  const beside = findBarrier(board, at, input, among);
  return round(beside ? project(beside.ends, free) : free);
}

/** Lengthen a wall that ends on another's side, so that they cross. @param {Board} board @param {Place[]} ends */
export function closeGaps(board, ends, among = listBarriers(board)) {
  return ends.map((end, which) => {
    const other = ends[1 - which];
    const gaps = among.map((each) => measure(project(each.ends, end), end)).filter((gap) => gap < OVERLAP / 3);
    if (!gaps.length || gaps.some((gap) => gap <= 1e-9)) return end;
    return round(end.map((feet, axis) => feet + ((feet - other[axis]) / measure(end, other)) * OVERLAP));
  });
}
