// Finds the wall, door or wall end nearest to a press, and snaps new walls to them.
const REACH = { mouse: 10, touch: 20 }; // pixels
const OVERLAP = 0.03; // feet by which a wall runs into the side of another, so that rounding leaves no gap

/** @param {Place} from @param {Place} to */
export const apart = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
/** @param {Place} at */
export const rounded = (at) => at.map((feet) => Math.round(feet * 100) / 100);
/** @param {Board} board @param {ToolInput} input */
const reach = (board, { touch }) => REACH[touch ? "touch" : "mouse"] / board.pixelsPerFoot();

/** @param {Board} board @returns {Barrier[]} */
export const barriers = (board) => [
  ...board.state.doors.map((door) => ({ ends: [door.start, door.end], door })),
  ...board.walls().map((ends) => ({ ends })),
];

/** @param {Place[]} ends @param {Place} at */
function nearestOn([from, to], at) {
  const [east, south] = [to[0] - from[0], to[1] - from[1]];
  const along = ((at[0] - from[0]) * east + (at[1] - from[1]) * south) / (east ** 2 + south ** 2 || 1);
  const part = Math.min(Math.max(along, 0), 1);
  return [from[0] + part * east, from[1] + part * south];
}

/** @template T @param {T[]} things @param {(thing: T) => number} distance @param {number} within */
function nearest(things, distance, within) {
  let found = null;
  for (const each of things) {
    const feet = distance(each);
    if (feet < within)[found, within] = [each, feet];
  }
  return found;
}

/** @param {Board} board @param {Place} at @param {ToolInput} input */
export function endNear(board, at, input, among = barriers(board)) {
  return nearest(among.flatMap(({ ends }) => ends), (end) => apart(end, at), reach(board, input));
}

/** @param {Board} board @param {Place} at @param {ToolInput} input */
export function barrierNear(board, at, input, among = barriers(board)) {
  return nearest(among, ({ ends }) => apart(nearestOn(ends, at), at), reach(board, input));
}

/**
 * Snap a wall's end to another end, or else to a wall's side, the map's edge or the grid, in that order.
 * @param {Board} board @param {Place} at @param {ToolInput} input
 */
export function fitted(board, at, input, among = barriers(board)) {
  const end = endNear(board, at, input, among);
  if (end) return end;
  const free = (input.shift || input.fine ? at : board.snapped(at)).map((feet, axis) => {
    const edges = [0, board.currentMap().size[axis]];
    const within = input.fine ? 0 : Math.min(reach(board, input), 2.5);
    return nearest(edges, (edge) => Math.abs(edge - at[axis]), within) ?? feet;
  });
  const beside = barrierNear(board, at, input, among);
  return rounded(beside ? nearestOn(beside.ends, free) : free);
}

/**
 * Lengthen a wall that ends on the side of another, so that it crosses it.
 * @param {Board} board @param {Place[]} ends
 */
export function overlapping(board, ends, among = barriers(board)) {
  return ends.map((end, which) => {
    const other = ends[1 - which];
    const met = among.filter((each) => apart(nearestOn(each.ends, end), end) < OVERLAP / 3);
    /** @param {Barrier} each */
    const hasGap = (each) => apart(nearestOn(each.ends, end), end) > 1e-9;
    if (!met.length || !met.every(hasGap)) return end;
    return rounded(end.map((feet, axis) => feet + ((feet - other[axis]) / apart(end, other)) * OVERLAP));
  });
}
