// What outlasts a reload. A browser that stores nothing loses only that.
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const keep = (key, value) => attempt(() => localStorage.setItem(key, JSON.stringify(value)));
export const recall = (key) => attempt(() => JSON.parse(localStorage.getItem(key)));
export const forget = (key) => attempt(() => localStorage.removeItem(key));

// The values of all keys that begin with `prefix`.
export function kept(prefix) {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
  return keys.map(recall).filter(Boolean);
}
