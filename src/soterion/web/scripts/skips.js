// The links at the top of each page that take the keyboard past the menu, the map's tokens and the log.
import { standIn } from "./focus.js";

const skips = document.querySelector(".skips");
const goal = (link) => [...document.querySelectorAll(link.dataset.to)].find((each) => each.getClientRects().length);

// Before the browser picks the next stop, since a map or a fight may have come or gone.
addEventListener("keydown", ({ key }) => {
  if (key !== "Tab") return;
  for (const link of skips.children) link.hidden = !goal(link);
});

skips.addEventListener("click", (event) => {
  event.preventDefault();
  const part = event.target.dataset.to && goal(event.target);
  if (part && standIn(part, "skipped")) part.scrollIntoView({ block: "nearest" });
});
