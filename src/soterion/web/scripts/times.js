// Dates and times in the viewer's own zone, which only the browser knows.
import { create, on } from "./elements.js";

/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { hour: "numeric", minute: "2-digit" };
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { day: "numeric", month: "short" };
const clock = new Intl.DateTimeFormat(undefined, CLOCK);
const thisYear = new Intl.DateTimeFormat(undefined, { ...DAY, ...CLOCK });
const full = new Intl.DateTimeFormat(undefined, { ...DAY, year: "numeric", ...CLOCK });

/** A brief format leaves out what the date shares with today. @param {Date} when @param {boolean} brief */
function chooseFormat(when, brief) {
  const now = new Date();
  if (!brief || when.getFullYear() !== now.getFullYear()) return full;
  return when.toDateString() === now.toDateString() ? clock : thisYear;
}

customElements.define("local-time", class extends HTMLElement {
  connectedCallback() {
    const when = new Date(Number(this.getAttribute("seconds")) * 1000);
    const textContent = chooseFormat(when, this.hasAttribute("brief")).format(when);
    this.replaceChildren(create("time", { dateTime: when.toISOString(), title: full.format(when), textContent }));
  }
});

// Add the time zone to a download's link just before it is followed, whether by pointer or keyboard.
for (const use of ["pointerdown", "focusin", "click"]) {
  on(use, "a[data-zoned]", (link) => {
    const address = new URL(link.href);
    address.searchParams.set("zone", clock.resolvedOptions().timeZone);
    link.href = address.href;
  });
}
