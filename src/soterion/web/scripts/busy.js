// Shows that a request is under way, with a bar along the top of the page and a mark on the element that waits.
const waiting = new WeakMap();

/** @param {Element} element @param {number} change */
function count(element, change) {
  const requests = (waiting.get(element) ?? 0) + change;
  waiting.set(element, requests);
  element.toggleAttribute("data-waiting", requests > 0);
}

/** Mark elements, and return a function that unmarks them. @param {...(Element | null | undefined)} elements */
export function markWaiting(...elements) {
  const marked = [document.documentElement, ...elements.flatMap((each) => each ?? [])];
  marked.forEach((element) => count(element, 1));
  return () => marked.splice(0).forEach((element) => count(element, -1));
}
