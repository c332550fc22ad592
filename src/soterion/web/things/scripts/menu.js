// The menu of a door, chest, trap, pit or pin. The server draws it, and it opens beside the thing that was tapped.
import { on } from "../../scripts/elements.js";
import { markWaiting } from "../../scripts/busy.js";
import { dialog, fetchDialog, showDialog } from "../../scripts/dialog.js";
import { redraw, waitForRelease } from "../../scripts/regions.js";
import { ask, base } from "../../scripts/requests.js";
import { send } from "../../scripts/sending.js";

const GAP = 10; // pixels between the menu and the thing, or the window's edge
let anchor = new DOMRect();
let asked = 0;
let updates = 0;
let triedDoor = false; // Its menu stays open only if it is locked.

const findMenu = () => (dialog.open ? dialog.querySelector(".thing-menu") : null);

/** Put the menu at the side of the thing, or if the window is too narrow, under or over it. */
function position() {
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const [right, bottom] = [document.documentElement.clientWidth - width - GAP, innerHeight - height - GAP];
  const side = [anchor.right + GAP, anchor.left - GAP - width].find((left) => left >= GAP && left <= right);
  const level = [anchor.bottom + GAP, anchor.top - GAP - height].find((top) => top >= GAP && top <= bottom);
  const [left, top] = side ? [side, anchor.top - GAP] : [anchor.x + (anchor.width - width) / 2, level ?? bottom];
  dialog.style.setProperty("--left", `${Math.max(GAP, Math.min(left, right))}px`);
  dialog.style.setProperty("--top", `${Math.max(GAP, Math.min(top, bottom))}px`);
}
new ResizeObserver(() => findMenu() && position()).observe(dialog);
dialog.addEventListener("drawn", () => dialog.classList.toggle("beside", Boolean(dialog.querySelector(".thing-menu"))));

/**
 * Open a thing's menu. Where the server offers one quick action, as for a plain door at hand, take that instead.
 * @param {string} address @param {HTMLElement} thing
 */
export async function openMenu(address, thing) {
  anchor = thing.getBoundingClientRect();
  const before = updates;
  let content = await fetchDialog(address, thing);
  const quick = content?.querySelector("[data-quick]")?.dataset.quick;
  if (quick) {
    const done = markWaiting(thing);
    const answer = await send(thing, { address: `${base}act`, fields: [...new URLSearchParams(quick)] });
    done();
    // It may have turned out to be locked.
    content = answer?.ok ? await fetchDialog(address) : null;
    if (!content?.querySelector("[data-locked]")) return;
  }
  if (!content) return;
  triedDoor = false;
  asked++; // An answer that is still on its way was for an earlier menu.
  showDialog(content, address);
  position();
  if (updates !== before) refresh(); // The table may have changed since the menu was drawn.
}

/** Draw the open menu again, or close it if its thing is gone. */
async function refresh() {
  const address = dialog.dataset.address ?? "";
  const mine = ++asked;
  const answer = await ask(address).catch(() => null);
  await waitForRelease();
  const menu = findMenu();
  // A busy server says nothing of whether the thing is gone.
  if (!answer || answer.status >= 500 || answer.status === 429) return;
  if (!menu || mine !== asked || address !== dialog.dataset.address) return;
  const isDone = triedDoor && !answer.content.querySelector("[data-locked]");
  triedDoor = false;
  if (!answer.ok || isDone) return dialog.close();
  const fresh = answer.content.querySelector(".thing-menu");
  if (fresh?.innerHTML !== menu.innerHTML) redraw(menu, fresh);
}

document.addEventListener("updated", () => {
  updates++;
  if (findMenu()) refresh();
});
document.addEventListener("played", ({ detail }) => {
  if (!findMenu()) return;
  triedDoor = detail?.source.dataset.stays === "if locked";
  refresh();
});

on("click", "button[data-menu]", (button) => openMenu(button.dataset.menu ?? "", button));

on("change", ".thing-menu select[name=actor]", ({ value }) => {
  const address = new URL(dialog.dataset.address ?? "");
  address.searchParams.set("actor", value);
  dialog.dataset.address = address.href;
  refresh();
});

/** @param {DOMRect} box @param {MouseEvent} event */
const holds = ({ left, right, top, bottom }, { x, y }) => x >= left && x <= right && y >= top && y <= bottom;

// A tap outside closes the menu. A second tap on a door opens or closes it, so a double click does.
dialog.addEventListener("click", (event) => {
  if (!findMenu() || event.target !== dialog || holds(dialog.getBoundingClientRect(), event)) return;
  const usual = holds(anchor, event) && dialog.querySelector("button[data-usual]");
  if (usual) usual.click();
  else dialog.close();
});
