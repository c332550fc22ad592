// The links at the top of each page that take the keyboard past the menu, the map's tokens and the log.
import { ensure, find } from "./elements.js";
import { focusContainer } from "./focus.js";

const skips = find(".skips");

/** @param {HTMLElement} link */
function findGoal(link) {
  return [...document.querySelectorAll(ensure(link.dataset.to))].find((each) => each.getClientRects().length);
}

// Hide links that lead nowhere before the browser moves the focus, as a map or a fight may have come or gone.
addEventListener("keydown", ({ key }) => {
  if (key !== "Tab") return;
  for (const link of skips.querySelectorAll("[data-to]")) link.hidden = !findGoal(link);
});

skips.addEventListener("click", (event) => {
  event.preventDefault();
  const part = event.target.dataset.to && findGoal(event.target);
  if (part && focusContainer(part, "skipped")) part.scrollIntoView({ block: "nearest" });
});
