// Distances and boxes on the map, in feet.

/** @param {Place} from @param {Place} to */
export const measure = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
/** @param {Place} from @param {Place} to */
export const listCorners = (from, to) => [from, [to[0], from[1]], to, [from[0], to[1]]];

/** @param {Place[]} corners @returns {Place[][]} */
export const listEdges = (corners) => corners.map((at, index) => [at, corners[(index + 1) % corners.length]]);
/** Return a polygon's area, which is negative if its corners run anticlockwise. @param {Place[]} corners */
export function measureArea(corners) {
  return listEdges(corners).reduce((sum, [from, to]) => sum + (from[0] * to[1] - to[0] * from[1]) / 2, 0);
}

/** @param {Place[]} places */
export function findMiddle(places) {
  return [0, 1].map((axis) => places.reduce((sum, at) => sum + at[axis], 0) / places.length);
}

/** @param {Place} at @param {Place[]} corners */
export function isInside([x, y], corners) {
  const level = listEdges(corners).filter(([from, to]) => from[1] > y !== to[1] > y);
  const crossings = level.map(([from, to]) => from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]));
  return crossings.filter((east) => x < east).length % 2 === 1;
}

/** Return SVG's path for polygons. One that winds against another is a hole in it. @param {Place[][]} polygons */
export const tracePolygons = (polygons) => polygons.map((each) => `M${each.join("L")}Z`).join("");
