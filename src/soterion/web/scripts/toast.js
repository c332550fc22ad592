// Messages that float over the page.
import { create, find } from "./elements.js";
import { debounce } from "./timers.js";

const toast = find("#toast");
const SHOWN_FOR = 7000;
/** @type {ChildNode[]} */
let passing = [];
const removePassing = () => passing.forEach((node) => node.remove());
const removeLater = debounce(removePassing);

/** @param {Message} node @returns {ChildNode[]} */
const listNodes = (node) => (node instanceof DocumentFragment ? [...node.childNodes] : [node]);

/** @param {string} text */
export const makeNotice = (text, className = "refusal") => create("p", { className, textContent: text });

/** @param {...Message} nodes */
export function showToast(...nodes) {
  removePassing();
  passing = nodes.flatMap(listNodes);
  toast.append(...passing);
  removeLater(SHOWN_FOR);
}

/** Show a message that the next toast does not replace, in place of any that is the same. @param {Message} node */
export function pinToast(node) {
  const pinned = listNodes(node);
  for (const old of [...toast.children])
    if (pinned.some((each) => each.isEqualNode(old))) old.remove();
  toast.prepend(...pinned);
  setTimeout(() => pinned.forEach((each) => each.remove()), 2 * SHOWN_FOR);
}

export const clearToast = () => toast.replaceChildren();
