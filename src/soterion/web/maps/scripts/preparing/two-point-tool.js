// A tool that takes two places: from a drag, or from one tap and then another.
import { listCorners, measure } from "../geometry.js";

/** @param {Board} board @param {TwoPointOptions} options @returns {NamedTool} */
export function makeTwoPointTool(board, { fit = (at) => at, sketch, take, takeTap, goesOn = false, next, ...tool }) {
  /** @type {Place | null} */
  let first = null;

  /** @param {Place | null} at */
  function startFrom(at) {
    first = at;
    sketch(at, at);
    const stop = () => startFrom(null);
    if (at) board.setHint(next, goesOn ? { Done: stop } : { Cancel: stop });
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
      if (!first && takeTap?.(at, input)) return sketch();
      const [from, to] = [first, fit(at, input)];
      const ended = from && (!goesOn || !measure(from, to));
      startFrom(ended ? null : to);
      if (from && measure(from, to)) take(from, to);
    },
    grab(pressed, pressedWith) {
      const from = fit(pressed, pressedWith);
      return {
        move: (at, input) => sketch(from, fit(at, input)),
        drop(at, input) {
          const to = fit(at, input);
          startFrom(null);
          if (measure(from, to)) take(from, to);
        },
        cancel: () => sketch(first, first),
      };
    },
  };
}

/** Make a sketch of a line with a dot at each end. @param {Board} board @param {string} className @returns {Sketch} */
export function makeLineSketch(board, className) {
  const [stroke, dots] = [board.addLine(className), board.addLine("sketched-ends")];
  return (from, to) => {
    stroke.trace(from && to ? [from, to] : []);
    dots.trace(from && to ? [from, to].map((at) => [at, at]) : []);
  };
}

/** @param {Board} board @param {string} className @returns {Sketch} */
export function makeBoxSketch(board, className) {
  const box = board.addShape(`${className} box`);
  return (from, to) => box.trace(from && to ? listCorners(from, to) : []);
}
