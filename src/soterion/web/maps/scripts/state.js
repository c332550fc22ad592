// What the server says of the map, in parts. Each is JSON in a fragment that the page's stream keeps up to date.
export const element = document.querySelector(".board");
export const narrator = "narrator" in element.dataset;
export const state = {};

const PARTS = ["map", "doors", "markers", "tokens", "figures", "fog", "turn", "ping"];
const texts = {};
const watchers = [];
let borrowed = null;

function read() {
  const sent = (part) => element.querySelector(`[data-key="board-${part}"]`).textContent;
  const now = PARTS.map((part) => [part, (borrowed?.[part] ?? sent(part)) || "null"]);
  const changed = now.filter(([part, text]) => text !== texts[part]);
  for (const [part, text] of changed)[texts[part], state[part]] = [text, JSON.parse(text)];
  for (const { parts, draw } of watchers)
    if (changed.some(([part]) => parts.includes(part))) draw();
}

// Calls `draw` now, and whenever one of the parts changes. With no map, every part is null.
export function watch(parts, draw) {
  watchers.push({ parts, draw });
  draw();
}

// Shows these parts in place of the page's own, until it is called with null.
export function borrow(parts) {
  borrowed = parts;
  read();
}

export const tokenOf = (id) => state.tokens?.find((each) => each.id === id);

read();
document.addEventListener("updated", read);
