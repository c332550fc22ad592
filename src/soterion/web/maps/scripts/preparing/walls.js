// Drawing, moving and erasing walls and doors.
import { apart, barrierNear, barriers, endNear, fitted, overlapping, rounded } from "./snapping.js";
import { queueAction } from "./queue.js";
import { boxSketch, lineSketch, makeTwoPointTool } from "./two-point-tool.js";

/** @param {Barrier} barrier */
const doorFields = ({ ends: [start, end], door }) => ({ start, end, name: door?.name, open: door?.open });

/**
 * Erase `gone` and draw `drawn` in one action, so that one undo takes both back.
 * @param {Board} board @param {Barrier[]} gone @param {Barrier[]} drawn
 */
function redraw(board, gone, drawn) {
  return queueAction(board, {
    do: "draw-walls",
    erase: gone.filter(({ door }) => !door).map(({ ends }) => ends),
    erase_doors: gone.flatMap(({ door }) => door?.id ?? []),
    walls: drawn.filter(({ door }) => !door).map(({ ends }) => ends),
    doors: drawn.filter(({ door }) => door).map(doorFields),
  });
}

/** @param {Board} board @param {Barrier["door"]} door @param {NamedTool & { next: string, goesOn?: boolean }} tool */
function makeDrawingTool(board, door, tool) {
  return makeTwoPointTool(board, {
    fit: (at, input) => fitted(board, at, input),
    sketch: lineSketch(board, "sketched"),
    take: (...ends) => redraw(board, [], [{ ends: overlapping(board, ends), door }]),
    ...tool,
  });
}

/**
 * Make the tool that moves walls. Dragging an end moves all that meet there, and dragging a wall moves both its ends.
 * @param {Board} board @returns {NamedTool}
 */
function makeMovingTool(board) {
  const [sketch, lit] = [board.line([], "sketched"), lineSketch(board, "sketched")];
  /** @param {Place} at @param {ToolInput} input */
  const heldAt = (at, input) => {
    const end = endNear(board, at, input);
    return end ? [end] : barrierNear(board, at, input)?.ends ?? [];
  };

  /** @param {Place} pressed @param {ToolInput} pressedWith @returns {Drag | null} */
  function grab(pressed, pressedWith) {
    const held = heldAt(pressed, pressedWith);
    if (!held.length) return null;
    /** @param {Place} end */
    const isHeld = (end) => held.some((each) => !apart(each, end));
    const all = barriers(board);
    const [carried, still] = [true, false].map((moves) => all.filter(({ ends }) => ends.some(isHeld) === moves));

    /** @param {Place} at @param {ToolInput} input */
    function moved(at, input) {
      const wanted = held[0].map((feet, axis) => feet + at[axis] - pressed[axis]);
      const to = fitted(board, wanted, input, still);
      /** @param {Place} end */
      const shifted = (end) => (isHeld(end) ? rounded(end.map((feet, axis) => feet + to[axis] - held[0][axis])) : end);
      const after = carried.map(({ ends, door }) => ({ ends: ends.map(shifted), door }));
      return apart(to, held[0]) ? after.filter(({ ends }) => apart(ends[0], ends[1])) : carried;
    }
    lit();
    return {
      move: (at, input) => sketch.trace(moved(at, input).map(({ ends }) => ends)),
      async drop(at, input) {
        const after = moved(at, input);
        const closed = after.map(({ ends, door }) => ({ ends: overlapping(board, ends, still), door }));
        if (after !== carried) await redraw(board, carried, closed);
        sketch.trace([]);
      },
      cancel: () => sketch.trace([]),
    };
  }

  return {
    label: "Move walls",
    hint: "Drag an end, or a whole wall or door.",
    grab,
    hover(at, input) {
      const [from, to = from] = heldAt(at, input);
      lit(from, to);
    },
    stop: () => lit(),
  };
}

/** @param {Board} board @returns {NamedTool} */
function makeErasingTool(board) {
  const [box, lit] = [boxSketch(board, "sketched doomed"), lineSketch(board, "sketched doomed")];
  /** @param {Barrier[]} gone */
  const erase = (gone) => gone.length && redraw(board, gone, []);
  return {
    label: "Erase",
    hint: "Tap a wall or door, or drag a box around several.",
    hover: (at, input) => lit(...(barrierNear(board, at, input)?.ends ?? [])),
    tap(at, input) {
      lit();
      erase([barrierNear(board, at, input) ?? []].flat());
    },
    grab: (from) => ({
      move: (to) => box(from, to),
      drop(to) {
        /** @param {Place} end */
        const inside = (end) => end.every((feet, axis) => (feet - from[axis]) * (feet - to[axis]) <= 0);
        box();
        lit();
        erase(barriers(board).filter(({ ends }) => ends.every(inside)));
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
