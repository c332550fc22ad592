// Drops the second half of a double click or tap if the first half sent something, because the page may have drawn
// another button under the finger. Slower clicks all count, even if the mouse calls them double.
const SENDS = "[data-act], [data-overrule], [data-press], form[method=post] button:not([type=button])";
const WITHIN_MS = 250;
const WITHIN_MS_IF_REPLACED = 600; // Nobody reads a new button and means to press it so soon.
const WITHIN_PX = 24;
let touched = false;
/** @type {MouseEvent | null} */
let first = null;

/** @param {HTMLElement} target */
function readName(target) {
  const button = target.closest("button") ?? target;
  return button.id || button.getAttribute("aria-label") || button.textContent;
}

/** @param {MouseEvent} event */
function isSecondHalf({ detail, target, timeStamp, screenX, screenY }) {
  if (!first || !(detail > 1 || (detail && touched))) return false;
  const distance = Math.hypot(screenX - first.screenX, screenY - first.screenY);
  const replaced = !first.target.isConnected && readName(first.target) !== readName(target);
  return timeStamp - first.timeStamp < (replaced ? WITHIN_MS_IF_REPLACED : WITHIN_MS) && distance < WITHIN_PX;
}

addEventListener("click", (event) => {
  if (isSecondHalf(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else first = event.target.closest(SENDS) && event;
}, { capture: true });

addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType === "touch"), { capture: true });
