// The − and + beside a rank.
import { find, required } from "../../scripts/elements.js";

document.addEventListener("click", ({ target }) => {
  const step = Number(target.dataset.step);
  if (!step) return;
  const rank = find("input", required(target.parentElement));
  rank.value = String(Math.max(0, (Number(rank.value) || 0) + step) || "");
  rank.dispatchEvent(new Event("input", { bubbles: true }));
});
