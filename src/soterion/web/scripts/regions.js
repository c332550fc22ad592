// Putting the server's HTML on the page.
import { create } from "./elements.js";

const LONGEST_PRESS = 1500;
let fingerLifted = Promise.resolve();

// A button that is replaced between press and release would lose the tap.
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("a, button, label, summary")) return;
  fingerLifted = new Promise((resume) => {
    const first = { once: true, capture: true }; // The second half of a double click gets no further.
    for (const end of ["click", "pointercancel"]) addEventListener(end, () => setTimeout(resume), first);
    setTimeout(resume, LONGEST_PRESS);
  });
});

/** Wait until no button is held down. */
export const waitForRelease = () => fingerLifted;

/** @param {string} html */
export const parse = (html) => create("template", { innerHTML: html }).content;

/** Replace a region, keeping its focus and what is unfolded. @param {Element} region @param {Node | null} fresh */
export function redraw(region, fresh) {
  if (!fresh) return;
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const unfolded = [...region.querySelectorAll("details[id][open]")].map((details) => details.id);
  region.replaceChildren(...fresh.childNodes);
  unfolded.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  htmx.process(region);
  if (!focused) return;
  (document.getElementById(focused.id) ?? region.querySelector("[data-first]"))?.focus({ preventScroll: true });
}
