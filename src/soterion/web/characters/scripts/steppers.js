// The − and + beside a rank.
import { ensure, find, on } from "../../scripts/elements.js";

on("click", "[data-step]", (button) => {
  const rank = find("input", ensure(button.parentElement));
  rank.value = String(Math.max(0, (Number(rank.value) || 0) + Number(button.dataset.step)) || "");
  rank.dispatchEvent(new Event("input", { bubbles: true }));
});
