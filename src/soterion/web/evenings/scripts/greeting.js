// Greets a player with the last evening's recap, once: when the page is opened, or returned to after hours away.
import { dialog, showDialog } from "../../scripts/dialog.js";
import { ask, base } from "../../scripts/requests.js";
import { keep, recall } from "../../scripts/storage.js";

const LONG_AWAY = 3 * 3600 * 1000;
const GREETED = `greeted ${base}`;
let leftAt = Infinity;

async function greet() {
  const answer = await ask(`${base}evenings/greeting`).catch(() => null);
  const evening = answer?.ok && answer.content.querySelector("[data-greeting]")?.dataset.greeting;
  if (!evening || evening === recall(GREETED) || dialog.open) return;
  showDialog(answer.content);
  dialog.addEventListener("close", () => keep(GREETED, evening), { once: true });
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) leftAt = Date.now();
  else if (Date.now() - leftAt > LONG_AWAY) greet();
});
greet();
