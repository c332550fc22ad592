// The map's state, in parts. Each part is JSON in a fragment that the page's stream keeps up to date.
import { ensure, find } from "../../scripts/elements.js";

export const element = find(".board");
export const narrator = "narrator" in element.dataset;
/** @type {BoardState} */
const EMPTY = {
  map: null,
  doors: [],
  markers: [],
  tokens: [],
  figures: {},
  fog: null,
  light: null,
  turn: null,
  ping: null,
};
export const state = { ...EMPTY };

/** @type {Record<string, string>} */
const texts = {};
/** @type {{ parts: Part[], draw: () => void }[]} */
const watchers = [];
/** @type {Record<string, string> | null} */
let overrides = null;

function read() {
  const changed = new Set();
  for (const [part, empty] of Object.entries(EMPTY)) {
    const text = (overrides?.[part] ?? find(`[data-key="board-${part}"]`, element).textContent) || "null";
    if (text === texts[part]) continue;
    texts[part] = text;
    Reflect.set(state, part, JSON.parse(text) ?? empty);
    changed.add(part);
  }
  for (const { parts, draw } of watchers)
    if (parts.some((part) => changed.has(part))) draw();
}

/** Call `draw` now, and whenever one of the parts changes. @param {Part[]} parts @param {() => void} draw */
export function watch(parts, draw) {
  watchers.push({ parts, draw });
  draw();
}

/** Watch only what `pick` returns. @param {Part[]} parts @param {() => unknown[]} pick @param {() => void} draw */
export function watchValues(parts, pick, draw) {
  let drawnFor = "";
  watch(parts, () => {
    const before = drawnFor;
    drawnFor = JSON.stringify(pick());
    if (drawnFor !== before) draw();
  });
}

/** Show these parts in place of the page's own, until called with null. @param {Record<string, string> | null} parts */
export function overrideParts(parts) {
  overrides = parts;
  read();
}

/** @param {string | null} [id] */
export const getToken = (id) => state.tokens.find((each) => each.id === id);

/** Return the map, for code that only runs while the board is shown. */
export const getMap = () => ensure(state.map, "The map");

read();
for (const change of ["updating", "updated"]) document.addEventListener(change, read);
