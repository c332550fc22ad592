// Finding, moving and erasing what is on a map, other than its walls.
import { formatPlace } from "../requests.js";
import { isInside, measure } from "../geometry.js";
import { queueAction } from "./queue.js";
import { findBarrier, findNearest, getReach, round } from "./snapping.js";

const MARKS = /** @type {const} */ (["pins", "labels", "lights", "props"]);
const MARK_FEET = { pointer: 2.5, keyboard: 3.6 }; // the keyboard's cursor keeps to the corners of squares

/** @param {Board} board @returns {Editable[]} */
function listMarks(board) {
  const markers = board.state.markers.flatMap(({ kind, id, at }) => {
    return kind === "trap" || kind === "chest" ? [ /** @type {Editable} */ ({ kind, id, places: [at] })] : [];
  });
  const scenery = board.getScenery();
  return [...markers, ...MARKS.flatMap((kind) => scenery[kind].map((value) => ({ kind, value, places: [value.at] })))];
}

/** @param {Board} board @returns {Editable[]} */
function listOpenings(board) {
  const { doors } = board.state;
  return [
    ...doors.map(({ id, start, end }) => /** @type {Editable} */ ({ kind: "door", id, places: [start, end] })),
    ...board.getScenery().windows.map((value) => /** @type {Editable} */ ({ kind: "windows", value, places: value })),
  ];
}

/** List floors and ground, topmost first. @param {Board} board @returns {Editable[]} */
function listAreas(board) {
  const { floors, ground } = board.getScenery();
  return [
    ...floors.map((value) => /** @type {Editable} */ ({ kind: "floors", value, places: value })),
    ...ground.map((value) => /** @type {Editable} */ ({ kind: "ground", value, places: value.corners })),
  ].reverse();
}

/** @param {Board} board */
export const listThings = (board) => [...listMarks(board), ...listOpenings(board), ...listAreas(board)];

/** @param {Board} board @param {Place} at @param {ToolInput} input */
export function findMark(board, at, input) {
  const feet = Math.max(getReach(board, input), MARK_FEET[input.fine === undefined ? "pointer" : "keyboard"]);
  return findNearest(listMarks(board), ({ places }) => measure(places[0], at), feet);
}

/** @param {Board} board @param {Place} at @param {ToolInput} input */
export function findOpening(board, at, input) {
  const [openings, pressed] = [listOpenings(board), input.target.closest("[data-door]")?.dataset.door];
  const near = findBarrier(board, at, input, openings.map(({ places }) => ({ ends: places })));
  const door = openings.find(({ id }) => id && id === pressed);
  return door ?? openings.find(({ places }) => places === near?.ends) ?? null;
}

/** @param {Board} board @param {Place} at */
export const findArea = (board, at) => listAreas(board).find(({ places }) => isInside(at, places)) ?? null;

/** @param {Board} board @param {Editable} thing @param {Place[]} places */
export function moveThing(board, { kind, id, value }, places) {
  const [at] = places;
  if (kind === "trap") return queueAction(board, { do: "place", device: id, at: formatPlace(at) });
  if (kind === "chest") return queueAction(board, { do: "edit-chest", chest: id, at: formatPlace(at) });
  const moved = kind === "floors" ? places : { ...value, ...(kind === "ground" ? { corners: places } : { at }) };
  return queueAction(board, { do: "draw-map", [`erase.${kind}`]: [value], [kind]: [moved] });
}

/**
 * Return a thing's places when it is carried between two others.
 * @param {Board} board @param {Editable} thing @param {Place} from @param {Place} to
 */
export function carry(board, { places }, from, to) {
  if (places.length === 1) return [round(board.snap(to, 5))];
  const [start, end] = [board.snap(from, 5), board.snap(to, 5)];
  return places.map((place) => round(place.map((feet, axis) => feet + end[axis] - start[axis])));
}

/** Erase as one undoable action. @param {Board} board @param {Editable[]} things @param {Barrier[]} barriers */
export function eraseThings(board, things, barriers = []) {
  /** @type {Record<string, unknown[]>} */
  const erased = {};
  /** @param {string} field @param {unknown} value */
  const add = (field, value) => (erased[field] ??= []).push(value);
  for (const { kind, id, value } of things) {
    add(value ? `scenery.${kind}` : `${kind === "trap" ? "device" : kind}s`, value ?? id);
  }
  for (const { ends, door } of barriers) add(door ? "doors" : "walls", door?.id ?? ends);
  if (Object.keys(erased).length) queueAction(board, { do: "erase-from-map", ...erased });
}

/** Make a sketch that outlines a thing, or with no places clears. @param {Board} board @param {string} className */
export function makeThingSketch(board, className) {
  const shape = board.addShape(`${className} box`);
  /** @param {Place[]} places */
  return (places = []) => {
    const around = places.length === 1 && [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1]
    ];
    shape.trace(around ? around.map((way) => places[0].map((feet, axis) => feet + way[axis] * 2.5)) : places);
  };
}
