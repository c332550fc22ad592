// Messages that float over the page.
import { find } from "./elements.js";

const toast = find("#toast");
const SHOWN_FOR = 7000;
/** @type {ChildNode[]} */
let passing = [];
let timer = 0;

/** @param {Element | DocumentFragment} node @returns {ChildNode[]} */
const listNodes = (node) => (node instanceof DocumentFragment ? [...node.childNodes] : [node]);

/** @param {string} text */
export function notice(text, className = "refusal") {
  return Object.assign(document.createElement("p"), { className, textContent: text });
}

/** @param {...(Element | DocumentFragment)} nodes */
export function showToast(...nodes) {
  passing.forEach((node) => node.remove());
  passing = nodes.flatMap(listNodes);
  toast.append(...passing);
  clearTimeout(timer);
  timer = setTimeout(() => passing.forEach((node) => node.remove()), SHOWN_FOR);
}

/** Show a message that the next toast does not replace. @param {Element | DocumentFragment} node */
export function pinToast(node) {
  const pinned = listNodes(node);
  toast.prepend(...pinned);
  setTimeout(() => pinned.forEach((each) => each.remove()), 2 * SHOWN_FOR);
}

export function clearToast() {
  toast.replaceChildren();
}
