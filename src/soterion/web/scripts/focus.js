// Restores the keyboard's focus when the focused element is redrawn or removed, even while a dialog covers it.
const IDENTIFYING = ["id", "data-open", "data-act", "data-place", "data-change", "href", "name"];
/** @type {WeakMap<Node, { element: HTMLElement, around: string[], ground?: HTMLElement | null }>} */
const places = new WeakMap(); // The page has one, and so has each dialog.
let keyed = false;

/** @param {Element} control */
function describePurpose(control) {
  const attribute = IDENTIFYING.find((name) => control.hasAttribute(name));
  return attribute ? `${control.getAttribute(attribute)} ${control.getAttribute("value")}` : control.textContent;
}

/** List selectors for an element's ancestors, nearest first. @param {Element | null} element @returns {string[]} */
function listAncestors(element) {
  const part = element?.closest("[id], [data-key], main");
  if (!part) return [];
  const name = ["id", "data-key"].find((each) => part.hasAttribute(each));
  const selector = name ? `[${name}="${CSS.escape(part.getAttribute(name) ?? "")}"]` : "main";
  return [selector, ...listAncestors(part.parentElement)];
}

/** @param {HTMLElement | null} [element] */
function tryFocus(element) {
  element?.focus({ preventScroll: true });
  return document.activeElement === element;
}

/** Focus a container, where a stray Enter does nothing. @param {HTMLElement} part @param {string} why */
export function focusContainer(part, why) {
  if (tryFocus(part)) return true;
  if (part.hasAttribute("tabindex")) return false;
  const attributes = ["tabindex", "data-stands-in"];
  const leave = () => attributes.forEach((name) => part.removeAttribute(name));
  part.tabIndex = -1;
  part.dataset.standsIn = why;
  if (tryFocus(part)) part.addEventListener("blur", () => document.activeElement === part || leave());
  else leave();
  return document.activeElement === part;
}

/** @param {Element} element */
const isGone = (element) => !element.isConnected || Boolean(element.closest("[hidden], dialog:not([open])"));

function restore(afterDialog = false) {
  const active = document.activeElement ?? document.body;
  if (!keyed || !(active === document.body || isGone(active))) return;
  const place = places.get([...document.querySelectorAll("dialog[open]")].pop() ?? document);
  // Otherwise the focus has only gone on to the browser's own controls.
  if (!place || !(afterDialog || isGone(place.element))) return;
  const parts = place.around.flatMap((selector) => document.querySelector(selector) ?? []);
  const alike = [...(parts[0]?.querySelectorAll(place.element.tagName) ?? [])];
  const twins = alike.filter((each) => describePurpose(each) === describePurpose(place.element));
  if ([place.element, ...twins, place.ground].some(tryFocus)) return;
  // The page's own script may choose what to focus.
  parts[0]?.dispatchEvent(new Event("adrift", { bubbles: true }));
  if (document.activeElement === active) parts.some((part) => focusContainer(part, "lost"));
}

addEventListener("keydown", () => (keyed = true), { capture: true });
addEventListener("pointerdown", () => (keyed = false), { capture: true });
addEventListener("close", () => restore(true), { capture: true });
addEventListener("focusin", ({ target }) => {
  if (!target.closest) return;
  const ground = target.closest(".board")?.querySelector(".ground");
  places.set(target.closest("dialog") ?? document, { element: target, around: listAncestors(target), ground });
});
const observer = new MutationObserver(() => restore());
observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
