// A tool that takes two places: from a drag, or from one tap and then another.
const asItIs = (at) => at;
const same = (one, other) => String(one) === String(other);

const corners = ([left, top], [right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

// `fit(at, input, from)` says where a place really goes. `sketch(from, to)` draws what is coming, and with no places
// rubs it out. If the tool `goesOn`, the end of one tapped span is the start of the next.
export function spanTool(board, { fit = asItIs, sketch, take, goesOn = false, next, ...tool }) {
  let first = null;

  function startFrom(at) {
    first = at;
    sketch(at, at);
    if (at) board.setHint(next, {
      [goesOn ? "Done" : "Cancel"]: () => startFrom(null)
    });
    else board.setHint(tool.hint);
  }

  return {
    ...tool,
    stop() {
      first = null;
      sketch();
      tool.stop?.();
    },
    hover(at, input) {
      const to = fit(at, input, first);
      sketch(first ?? to, to);
    },
    tap(at, input) {
      const [from, to] = [first, fit(at, input, first)];
      const ended = from && (!goesOn || same(from, to));
      startFrom(ended ? null : to);
      if (from && !same(from, to)) take(from, to);
    },
    grab(pressed, pressedWith) {
      const from = fit(pressed, pressedWith);
      return {
        move: (at, input) => sketch(from, fit(at, input, from)),
        drop(at, input) {
          const to = fit(at, input, from);
          startFrom(null);
          if (!same(from, to)) take(from, to);
        },
        cancel: () => sketch(first, first),
      };
    },
  };
}

// A `sketch` that draws a line with a dot at each end, or a box.
export function lineSketch(board, className) {
  const [stroke, dots] = [board.line([], className), board.line([], "sketched-ends")];
  return (from, to) => {
    stroke.trace(from ? [from, to] : []);
    dots.trace(from ? [from, to].map((at) => [at, at]) : []);
  };
}

export function boxSketch(board, className) {
  const box = board.shape([], `${className} box`);
  return (from, to) => box.trace(from ? corners(from, to) : []);
}
