// Dates and times in the viewer's own zone, which only the browser knows.
/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { hour: "numeric", minute: "2-digit" };
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { day: "numeric", month: "short" };
const clock = new Intl.DateTimeFormat(undefined, CLOCK);
const thisYear = new Intl.DateTimeFormat(undefined, { ...DAY, ...CLOCK });
const full = new Intl.DateTimeFormat(undefined, { ...DAY, year: "numeric", ...CLOCK });

/**
 * Choose a format. A brief one leaves out what the date shares with today.
 * @param {Date} when @param {boolean} brief
 */
function format(when, brief) {
  const now = new Date();
  if (!brief || when.getFullYear() !== now.getFullYear()) return full;
  return when.toDateString() === now.toDateString() ? clock : thisYear;
}

customElements.define("local-time", class extends HTMLElement {
  connectedCallback() {
    const when = new Date(Number(this.getAttribute("seconds")) * 1000);
    const textContent = format(when, this.hasAttribute("brief")).format(when);
    const words = { dateTime: when.toISOString(), title: full.format(when), textContent };
    this.replaceChildren(Object.assign(document.createElement("time"), words));
  }
});

// Add the time zone to a download's link just before it is followed, whether by pointer or keyboard.
for (const use of ["pointerdown", "focusin", "click"]) {
  document.addEventListener(use, ({ target }) => {
    const link = target instanceof Element && target.closest("a[data-zoned]");
    if (!link) return;
    const address = new URL(link.href);
    address.searchParams.set("zone", clock.resolvedOptions().timeZone);
    link.href = address.href;
  });
}
