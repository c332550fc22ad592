// The room's screen, which nobody scrolls. The list of fighters shrinks to fit, and a long text scrolls by itself.
import { find } from "../../scripts/elements.js";

const SMALLEST = 0.6;
const REST = 8000; // at each end of a text
const A_SCREENFUL = 25000;
const company = find(".company");
const begun = new WeakMap();

function fitFighters() {
  for (let scale = 1; scale > SMALLEST - 0.01; scale -= 0.05) {
    company.style.setProperty("--scale", String(scale));
    if (company.scrollHeight <= company.clientHeight) break;
  }
  const now = company.querySelector(".count.now")?.parentElement;
  company.scrollTop = now ? now.offsetTop - company.clientHeight / 3 : 0;
}

function scrollTexts() {
  for (const text of document.querySelectorAll("[data-drifts]")) {
    if (!begun.has(text) || text.matches(":focus")) begun.set(text, Date.now());
    const [beyond, speed] = [text.scrollHeight - text.clientHeight, text.clientHeight / A_SCREENFUL];
    if (beyond <= 0 || !speed || text.matches(":focus")) continue;
    text.scrollTop = (((Date.now() - begun.get(text)) % (beyond / speed + 2 * REST)) - REST) * speed;
  }
}

document.addEventListener("updated", fitFighters);
addEventListener("resize", fitFighters);
fitFighters();
setInterval(scrollTexts, 50);
