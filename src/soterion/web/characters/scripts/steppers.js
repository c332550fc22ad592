// The − and + beside a rank, and the bonus that it shows.
import { ensure, find, on } from "../../scripts/elements.js";

on("click", "[data-step]", (button) => {
  const rank = find("input", ensure(button.parentElement));
  rank.value = String(Math.max(0, (Number(rank.value) || 0) + Number(button.dataset.step)) || "");
  rank.dispatchEvent(new Event("input", { bubbles: true }));
});

// Each reply holds a hundred bonuses, and htmx's time grows with the square of the number that it swaps.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  if (target.matches(".stepper small") && target.innerHTML.trim() === fragment.innerHTML.trim()) event.preventDefault();
});
