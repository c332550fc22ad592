// Drawing, moving and erasing walls and doors.
import { apart, barrierNear, barriers, endNear, fitted, overlapping, rounded } from "./nearby.js";
import { inTurn } from "./queue.js";
import { boxSketch, lineSketch, spanTool } from "./spans.js";

const doorFields = ({ ends: [start, end], door: { name, open } }) => ({ start, end, name, open });

// One action, so one undo: `gone` are erased and `drawn` are drawn.
function redraw(board, gone, drawn) {
  const [walls, doors] = [(some) => some.filter(({ door }) => !door), (some) => some.filter(({ door }) => door)];
  return inTurn(board, {
    do: "draw-walls",
    erase: walls(gone).map(({ ends }) => ends),
    erase_doors: doors(gone).map(({ door }) => door.id),
    walls: walls(drawn).map(({ ends }) => ends),
    doors: doors(drawn).map(doorFields),
  });
}

function drawing(board, door, tool) {
  return spanTool(board, {
    fit: (at, input) => fitted(board, at, input),
    sketch: lineSketch(board, "sketched"),
    take: (...ends) => redraw(board, [], [{ ends: overlapping(board, ends), door }]),
    ...tool,
  });
}

// Taking hold of an end moves all that meet there. Taking hold of a wall moves both its ends, and so keeps its corners.
function moving(board) {
  const [sketch, lit] = [board.line([], "sketched"), lineSketch(board, "sketched")];
  const heldAt = (at, input) => {
    const end = endNear(board, at, input);
    return end ? [end] : barrierNear(board, at, input)?.ends ?? [];
  };

  function grab(pressed, pressedWith) {
    const held = heldAt(pressed, pressedWith);
    if (!held.length) return null;
    const isHeld = (end) => held.some((each) => !apart(each, end));
    const all = barriers(board);
    const [carried, still] = [true, false].map((moves) => all.filter(({ ends }) => ends.some(isHeld) === moves));

    function moved(at, input) {
      const wanted = held[0].map((feet, axis) => feet + at[axis] - pressed[axis]);
      const to = fitted(board, wanted, input, still);
      const shifted = (end) => (isHeld(end) ? rounded(end.map((feet, axis) => feet + to[axis] - held[0][axis])) : end);
      const after = carried.map(({ ends, door }) => ({ ends: ends.map(shifted), door }));
      return apart(to, held[0]) ? after.filter(({ ends }) => apart(...ends)) : carried;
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

function erasing(board) {
  const [box, lit] = [boxSketch(board, "sketched doomed"), lineSketch(board, "sketched doomed")];
  const erase = (gone) => gone.length && redraw(board, gone, []);
  return {
    label: "Erase",
    hint: "Tap a wall or door, or drag a box around several.",
    hover: (at, input) => lit(...(barrierNear(board, at, input)?.ends ?? [])),
    tap(at, input) {
      lit();
      erase([barrierNear(board, at, input)].filter(Boolean));
    },
    grab: (from) => ({
      move: (to) => box(from, to),
      drop(to) {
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

export function addWallTools(board) {
  const wall = { label: "Wall", hint: "Drag a wall, or tap each of its corners.", next: "Tap the next corner." };
  const door = { label: "Door", hint: "Drag across the doorway, or tap its two sides.", next: "Tap its other side." };
  board.addTool(drawing(board, undefined, { ...wall, goesOn: true }));
  board.addTool(drawing(board, {}, door));
  board.addTool(moving(board));
  board.addTool(erasing(board));
}
