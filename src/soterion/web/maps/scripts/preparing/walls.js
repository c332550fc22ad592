// Drawing walls, and moving walls and doors.
import { closeGaps, findBarrier, findEnd, listBarriers, round, snapEnd } from "./snapping.js";
import { queueAction } from "./queue.js";
import { addEditorTool } from "./toolbar.js";
import { makeLineSketch, makeTwoPointTool } from "./two-point-tool.js";
import { measure } from "../geometry.js";

/** @param {Barrier} barrier */
const describeDoor = ({ ends: [start, end], door }) => ({ start, end, name: door?.name, open: door?.open });

/** Erase and draw as one undoable action. @param {Board} board @param {Barrier[]} gone @param {Barrier[]} drawn */
export function redrawWalls(board, gone, drawn) {
  return queueAction(board, {
    do: "draw-walls",
    erase: gone.filter(({ door }) => !door).map(({ ends }) => ends),
    erase_doors: gone.flatMap(({ door }) => door?.id ?? []),
    walls: drawn.filter(({ door }) => !door).map(({ ends }) => ends),
    doors: drawn.filter(({ door }) => door).map(describeDoor),
    locks_from: drawn.flatMap(({ door }) => door?.id ?? []),
  });
}

/** Dragging an end moves all that meet there, and a wall both its ends. @param {Board} board @returns {NamedTool} */
function makeMovingTool(board) {
  const [sketch, lit] = [board.addLine("sketched"), makeLineSketch(board, "sketched")];
  /** @param {Place} at @param {ToolInput} input */
  const findHeld = (at, input) => {
    const end = findEnd(board, at, input);
    return end ? [end] : findBarrier(board, at, input)?.ends ?? [];
  };

  return {
    label: "Move walls",
    hint: "Drag an end, or a whole wall or door.",
    grab(pressed, pressedWith) {
      const held = findHeld(pressed, pressedWith);
      if (!held.length) return null;
      /** @param {Place} end */
      const isHeld = (end) => held.some((each) => !measure(each, end));
      const all = listBarriers(board);
      const [carried, still] = [true, false].map((moves) => all.filter(({ ends }) => ends.some(isHeld) === moves));

      /** @param {Place} at @param {ToolInput} input */
      function moveTo(at, input) {
        const wanted = held[0].map((feet, axis) => feet + at[axis] - pressed[axis]);
        const to = snapEnd(board, wanted, input, still);
        /** @param {Place} end */
        const shift = (end) => (isHeld(end) ? round(end.map((feet, axis) => feet + to[axis] - held[0][axis])) : end);
        const after = carried.map(({ ends, door }) => ({ ends: ends.map(shift), door }));
        return measure(to, held[0]) ? after.filter(({ ends }) => measure(ends[0], ends[1])) : carried;
      }
      lit();
      return {
        move: (at, input) => sketch.trace(moveTo(at, input).map(({ ends }) => ends)),
        async drop(at, input) {
          const after = moveTo(at, input);
          const closed = after.map(({ ends, door }) => ({ ends: closeGaps(board, ends, still), door }));
          if (after !== carried) await redrawWalls(board, carried, closed);
          sketch.trace([]);
        },
        cancel: () => sketch.trace([]),
      };
    },
    hover(at, input) {
      const [from, to = from] = findHeld(at, input);
      lit(from, to);
    },
    stop: () => lit(),
  };
}

/** @param {Board} board */
export function addWallTools(board) {
  addEditorTool(board, makeTwoPointTool(board, {
    label: "Wall",
    hint: "Drag a wall, or tap each of its corners.",
    next: "Tap the next corner.",
    goesOn: true,
    fit: (at, input) => snapEnd(board, at, input),
    sketch: makeLineSketch(board, "sketched"),
    take: (...ends) => redrawWalls(board, [], [{ ends: closeGaps(board, ends) }]),
  }));
  addEditorTool(board, makeMovingTool(board));
}
