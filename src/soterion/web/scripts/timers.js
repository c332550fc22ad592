// Delays and time limits.

/** Return a function that calls `work` after a delay. Each call cancels the last. @param {() => unknown} work */
export function debounce(work) {
  let timer = 0;
  /** @param {number | null} delay With null, it only cancels. */
  return (delay) => {
    clearTimeout(timer);
    if (delay !== null) timer = setTimeout(work, delay);
  };
}

/** Make a signal for a time limit, which old phones cannot do themselves. @param {number} delay */
export function abortAfter(delay) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), delay);
  return controller.signal;
}

/** Return a function that has `work` done once, after the next frame is drawn. @param {() => void} work */
export function afterFrame(work) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => setTimeout(() => {
      waiting = false;
      work();
    }));
  };
}
