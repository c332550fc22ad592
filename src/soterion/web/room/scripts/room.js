// The room's screen, which nobody scrolls: the count-down shrinks to fit, and a long text drifts by.
const SMALLEST = 0.6;
const REST = 8000; // at each end of a text
const A_SCREENFUL = 25000;
const company = document.querySelector(".company");
const begun = new WeakMap();

function fitCompany() {
  for (let scale = 1; scale > SMALLEST - 0.01; scale -= 0.05) {
    company.style.setProperty("--scale", scale);
    if (company.scrollHeight <= company.clientHeight) break;
  }
  const now = company.querySelector(".count.now")?.parentElement;
  company.scrollTop = now ? now.offsetTop - company.clientHeight / 3 : 0;
}

function drift() {
  for (const text of document.querySelectorAll("[data-drifts]")) {
    if (!begun.has(text) || text.matches(":focus")) begun.set(text, Date.now());
    const [beyond, speed] = [text.scrollHeight - text.clientHeight, text.clientHeight / A_SCREENFUL];
    if (beyond <= 0 || !speed || text.matches(":focus")) continue;
    text.scrollTop = (((Date.now() - begun.get(text)) % (beyond / speed + 2 * REST)) - REST) * speed;
  }
}

document.addEventListener("updated", fitCompany);
addEventListener("resize", fitCompany);
fitCompany();
setInterval(drift, 50);
