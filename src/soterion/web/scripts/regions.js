// Putting the server's HTML on the page.

/** @param {string} html */
export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

/**
 * Replace a region's children, keeping what is unfolded and what has the focus.
 * @param {Element} region @param {Node | null} fresh
 */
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
