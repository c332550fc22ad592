// JSON values in the browser's storage. Errors are ignored, so pages still work where storage is blocked.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @template T @param {() => T} work */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {Store} where */
export const recall = (key, where = "localStorage") => attempt(() => JSON.parse(window[where].getItem(key) ?? "null"));
/** @param {string} key @param {Store} where */
export const forget = (key, where = "localStorage") => attempt(() => window[where].removeItem(key));

/** @param {string} key @param {unknown} value @param {Store} where */
export function keep(key, value, where = "localStorage") {
  attempt(() => window[where].setItem(key, JSON.stringify(value)));
}

/** Return the values of all keys that begin with `prefix`. @param {string} prefix */
export function recallAll(prefix) {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
  return keys.map((key) => recall(key)).filter(Boolean);
}
