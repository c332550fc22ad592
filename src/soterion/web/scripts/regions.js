// Putting the server's HTML on the page.
import { create } from "./elements.js";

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
