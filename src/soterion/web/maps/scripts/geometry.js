// Distances and boxes on the map, in feet.

/** @param {Place} from @param {Place} to */
export const measure = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
/** @param {Place} from @param {Place} to */
export const listCorners = (from, to) => [from, [to[0], from[1]], to, [from[0], to[1]]];
