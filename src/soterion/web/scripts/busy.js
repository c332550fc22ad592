// The signs that a request is under way: a bar along the top of the page, and a mark on what is waiting for it.
const waiting = new Map();

function count(element, change) {
  const requests = (waiting.get(element) ?? 0) + change;
  if (requests) waiting.set(element, requests);
  else waiting.delete(element);
  element.toggleAttribute("data-waiting", requests > 0);
}

// Gives the function that takes the signs away again.
export function markWaiting(...elements) {
  const marked = [document.documentElement, ...elements.filter(Boolean)];
  marked.forEach((element) => count(element, 1));
  return () => marked.splice(0).forEach((element) => count(element, -1));
}
