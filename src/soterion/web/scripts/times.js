// Dates and times in the viewer's own zone, which only the browser knows.
const CLOCK = { hour: "numeric", minute: "2-digit" };
const DAY = { day: "numeric", month: "short" };
const [clock, thisYear, full] = [CLOCK, { ...DAY, ...CLOCK }, { ...DAY, year: "numeric", ...CLOCK }].map(
  (parts) => new Intl.DateTimeFormat(undefined, parts));

// A brief one leaves out as much of the date as it shares with today.
function format(when, brief) {
  const now = new Date();
  if (!brief || when.getFullYear() !== now.getFullYear()) return full;
  return when.toDateString() === now.toDateString() ? clock : thisYear;
}

customElements.define("local-time", class extends HTMLElement {
  connectedCallback() {
    const when = new Date(this.getAttribute("seconds") * 1000);
    const textContent = format(when, this.hasAttribute("brief")).format(when);
    const words = { dateTime: when.toISOString(), title: full.format(when), textContent };
    this.replaceChildren(Object.assign(document.createElement("time"), words));
  }
});

// A file that the server writes is told the zone. Each of these comes before a way of following a link.
for (const use of ["pointerdown", "focusin", "click"]) {
  document.addEventListener(use, ({ target }) => {
    const link = target.closest?.("a[data-zoned]");
    if (!link) return;
    const address = new URL(link.href);
    address.searchParams.set("zone", clock.resolvedOptions().timeZone);
    link.href = address;
  });
}
