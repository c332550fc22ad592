// Messages that float over the page.
const toast = document.getElementById("toast");
const SHOWN_FOR = 7000;
let passing = [];
let timer;

export function notice(text, className = "refusal") {
  return Object.assign(document.createElement("p"), { className, textContent: text });
}

export function showToast(...nodes) {
  passing.forEach((node) => node.remove());
  passing = nodes.flatMap((node) => (node instanceof DocumentFragment ? [...node.childNodes] : [node]));
  toast.append(...passing);
  clearTimeout(timer);
  timer = setTimeout(() => passing.forEach((node) => node.remove()), SHOWN_FOR);
}

// For what must be read: the next toast does not replace it.
export function pinToast(node) {
  toast.prepend(node);
  setTimeout(() => node.remove(), 2 * SHOWN_FOR);
}

export function clearToast() {
  toast.replaceChildren();
}
