// What outlasts a reload. A browser that stores nothing loses only that.
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// `where` may be "sessionStorage", which is for one tab.
export const recall = (key, where = "localStorage") => attempt(() => JSON.parse(window[where].getItem(key)));
export const forget = (key, where = "localStorage") => attempt(() => window[where].removeItem(key));

export function keep(key, value, where = "localStorage") {
  attempt(() => window[where].setItem(key, JSON.stringify(value)));
}

// The values of all keys that begin with `prefix`.
export function kept(prefix) {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
  return keys.map((key) => recall(key)).filter(Boolean);
}
