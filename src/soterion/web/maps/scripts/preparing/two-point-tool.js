// A tool that takes two places: from a drag, or from one tap and then another.

/** @param {Place} one @param {Place} other */
const same = (one, other) => String(one) === String(other);

/** @param {Place} from @param {Place} to */
const corners = ([left, top], [right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** @param {Board} board @param {TwoPointOptions} options @returns {NamedTool} */
export function makeTwoPointTool(board, { fit = (at) => at, sketch, take, goesOn = false, next, ...tool }) {
  /** @type {Place | null} */
  let first = null;

  /** @param {Place | null} at */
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
      const to = fit(at, input);
      sketch(first ?? to, to);
    },
    tap(at, input) {
      const [from, to] = [first, fit(at, input)];
      const ended = from && (!goesOn || same(from, to));
      startFrom(ended ? null : to);
      if (from && !same(from, to)) take(from, to);
    },
    grab(pressed, pressedWith) {
      const from = fit(pressed, pressedWith);
      return {
        move: (at, input) => sketch(from, fit(at, input)),
        drop(at, input) {
          const to = fit(at, input);
          startFrom(null);
          if (!same(from, to)) take(from, to);
        },
        cancel: () => sketch(first, first),
      };
    },
  };
}

/** Make a sketch of a line with a dot at each end. @param {Board} board @param {string} className @returns {Sketch} */
export function lineSketch(board, className) {
  const [stroke, dots] = [board.line([], className), board.line([], "sketched-ends")];
  return (from, to) => {
    stroke.trace(from && to ? [from, to] : []);
    dots.trace(from && to ? [from, to].map((at) => [at, at]) : []);
  };
}

/** @param {Board} board @param {string} className @returns {Sketch} */
export function boxSketch(board, className) {
  const box = board.shape([], `${className} box`);
  return (from, to) => box.trace(from && to ? corners(from, to) : []);
}
