// Keeps the keyboard's place when what had the focus is redrawn or removed, even while a dialog covers it.
const DOES = ["id", "data-open", "data-act", "data-place", "data-change", "href", "name"];
const places = new WeakMap(); // The page has one, and so has each dialog.
let keyed = false;

function purpose(control) {
  const attribute = DOES.find((name) => control.hasAttribute(name));
  return attribute ? `${control.getAttribute(attribute)} ${control.getAttribute("value")}` : control.textContent;
}

// Selectors for the parts that an element lies in, from the nearest.
function surroundings(element) {
  const part = element?.closest("[id], [data-key], main");
  if (!part) return [];
  const name = ["id", "data-key"].find((each) => part.hasAttribute(each));
  const selector = name ? `[${name}="${CSS.escape(part.getAttribute(name))}"]` : "main";
  return [selector, ...surroundings(part.parentElement)];
}

function takesFocus(element) {
  element?.focus({ preventScroll: true });
  return document.activeElement === element;
}

// A part of the page holds the focus for a while. Unlike a neighboring button, it does nothing on a stray Enter.
export function standIn(part, why) {
  if (takesFocus(part)) return true;
  if (part.hasAttribute("tabindex")) return false;
  const attributes = ["tabindex", "data-stands-in"];
  const leave = () => attributes.forEach((name) => part.removeAttribute(name));
  part.tabIndex = -1;
  part.dataset.standsIn = why;
  if (takesFocus(part)) part.addEventListener("blur", () => document.activeElement === part || leave());
  else leave();
  return document.activeElement === part;
}

const isGone = (element) => !element.isConnected || Boolean(element.closest("[hidden], dialog:not([open])"));

function restore({ afterDialog = false }) {
  const active = document.activeElement;
  if (!keyed || !(active === document.body || isGone(active))) return;
  const place = places.get([...document.querySelectorAll("dialog[open]")].pop() ?? document);
  // Otherwise the focus has only gone on to the browser's own controls.
  if (!place || !(afterDialog || isGone(place.element))) return;
  const parts = place.around.flatMap((selector) => document.querySelector(selector) ?? []);
  const alike = [...(parts[0]?.querySelectorAll(place.element.tagName) ?? [])];
  const twins = alike.filter((each) => purpose(each) === purpose(place.element));
  if ([place.element, ...twins, place.ground].some(takesFocus)) return;
  // The page may know a better place.
  parts[0]?.dispatchEvent(new Event("adrift", { bubbles: true }));
  if (document.activeElement === active) parts.some((part) => standIn(part, "lost"));
}

addEventListener("keydown", () => (keyed = true), { capture: true });
addEventListener("pointerdown", () => (keyed = false), { capture: true });
addEventListener("close", () => restore({ afterDialog: true }), { capture: true });
addEventListener("focusin", ({ target }) => {
  if (!target.closest) return;
  const ground = target.closest(".board")?.querySelector(".ground");
  places.set(target.closest("dialog") ?? document, { element: target, around: surroundings(target), ground });
});
new MutationObserver(restore).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
