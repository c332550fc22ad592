// The eraser, for walls and for everything else.
import { findBarrier, listBarriers } from "./snapping.js";
import { eraseThings, findArea, findMark, findOpening, listThings, makeThingSketch } from "./things.js";
import { addEditorTool } from "./toolbar.js";
import { makeBoxSketch } from "./two-point-tool.js";
import { redrawWalls } from "./walls.js";

/** @param {Board} board */
export function addEraser(board) {
  const [box, lit] = [makeBoxSketch(board, "sketched doomed"), makeThingSketch(board, "sketched doomed")];

  /** Find the topmost thing at a place, or else the wall. @param {Place} at @param {ToolInput} input */
  function findErased(at, input) {
    const small = findMark(board, at, input) ?? findOpening(board, at, input);
    const wall = small ? null : findBarrier(board, at, input);
    return { wall, thing: wall ? null : small ?? findArea(board, at) };
  }

  /** @param {Place} from @param {Place} to */
  function eraseInside(from, to) {
    /** @param {Place} at */
    const isInside = (at) => at.every((feet, axis) => (feet - from[axis]) * (feet - to[axis]) <= 0);
    const things = listThings(board).filter(({ kind, places }) => kind !== "door" && places.every(isInside));
    const barriers = listBarriers(board).filter(({ ends }) => ends.every(isInside));
    eraseThings(board, things, barriers);
  }

  addEditorTool(board, {
    label: "Erase",
    hint: "Tap anything, or drag a box around several things.",
    hover(at, input) {
      const { wall, thing } = findErased(at, input);
      lit(wall?.ends ?? thing?.places);
    },
    tap(at, input) {
      const { wall, thing } = findErased(at, input);
      lit();
      if (wall) redrawWalls(board, [wall], []);
      if (thing) eraseThings(board, [thing]);
    },
    grab: (from) => ({
      move(to) {
        lit();
        box(from, to);
      },
      drop(to) {
        box();
        eraseInside(from, to);
      },
      cancel: () => box(),
    }),
    stop: () => lit(),
  });
}
