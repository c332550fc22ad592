// Drawing, moving and erasing walls and doors.
import { closeGaps, findBarrier, findEnd, listBarriers, round, snapEnd } from "./snapping.js";
import { queueAction } from "./queue.js";
import { makeBoxSketch, makeLineSketch, makeTwoPointTool } from "./two-point-tool.js";
import { measure } from "../geometry.js";

/** @param {Barrier} barrier */
const describeDoor = ({ ends: [start, end], door }) => ({ start, end, name: door?.name, open: door?.open });

/** Erase and draw as one undoable action. @param {Board} board @param {Barrier[]} gone @param {Barrier[]} drawn */
function redraw(board, gone, drawn) {
  return queueAction(board, {
    do: "draw-walls",
    erase: gone.filter(({ door }) => !door).map(({ ends }) => ends),
    erase_doors: gone.flatMap(({ door }) => door?.id ?? []),
    walls: drawn.filter(({ door }) => !door).map(({ ends }) => ends),
    doors: drawn.filter(({ door }) => door).map(describeDoor),
  });
}

/** @param {Board} board @param {Barrier["door"]} door @param {NamedTool & { next: string, goesOn?: boolean }} tool */
function makeDrawingTool(board, door, tool) {
  return makeTwoPointTool(board, {
    fit: (at, input) => snapEnd(board, at, input),
    sketch: makeLineSketch(board, "sketched"),
    take: (...ends) => redraw(board, [], [{ ends: closeGaps(board, ends), door }]),
    ...tool,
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
          if (after !== carried) await redraw(board, carried, closed);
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

/** @param {Board} board @returns {NamedTool} */
function makeErasingTool(board) {
  const [box, lit] = [makeBoxSketch(board, "sketched doomed"), makeLineSketch(board, "sketched doomed")];
  /** @param {Barrier[]} gone */
  const erase = (gone) => gone.length && redraw(board, gone, []);
  return {
    label: "Erase",
    hint: "Tap a wall or door, or drag a box around several.",
    hover: (at, input) => lit(...(findBarrier(board, at, input)?.ends ?? [])),
    tap(at, input) {
      lit();
      erase([findBarrier(board, at, input) ?? []].flat());
    },
    grab: (from) => ({
      move: (to) => box(from, to),
      drop(to) {
        /** @param {Place} end */
        const isInside = (end) => end.every((feet, axis) => (feet - from[axis]) * (feet - to[axis]) <= 0);
        box();
        lit();
        erase(listBarriers(board).filter(({ ends }) => ends.every(isInside)));
      },
      cancel: () => box(),
    }),
    stop: () => lit(),
  };
}

/** @param {Board} board */
export function addWallTools(board) {
  const wall = { label: "Wall", hint: "Drag a wall, or tap each of its corners.", next: "Tap the next corner." };
  const door = { label: "Door", hint: "Drag across the doorway, or tap its two sides.", next: "Tap its other side." };
  board.addTool(makeDrawingTool(board, undefined, { ...wall, goesOn: true }));
  board.addTool(makeDrawingTool(board, {}, door));
  board.addTool(makeMovingTool(board));
  board.addTool(makeErasingTool(board));
}
