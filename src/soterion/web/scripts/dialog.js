// The page's dialog: opening it, and redrawing its form without losing what was typed.
import { ensure, find, on } from "./elements.js";
import { markWaiting } from "./busy.js";
import { waitForConnection } from "./connection.js";
import { redraw } from "./regions.js";
import { ask, base, toQuery } from "./requests.js";
import { clearToast, makeNotice, showToast } from "./toast.js";
import { refill, restoreDraft } from "./drafts.js";

export const dialog = find("dialog#dialog");
const REFUSED = 409;
const NO_CONNECTION = "That could not be opened. Try again when the connection is back.";

/** @param {Message} message */
function showError(message) {
  const beside = dialog.open && dialog.querySelector(".said");
  if (!beside) return showToast(message);
  beside.replaceChildren(message);
  beside.scrollIntoView({ block: "nearest" });
}

/** @param {string} address @param {HTMLElement | null} [button] */
export async function fetchDialog(address, button) {
  const done = markWaiting(button);
  const answer = await ask(new URL(address, location.origin + base)).catch(() => null);
  done();
  if (answer?.ok) return answer.content;
  if (!answer) waitForConnection();
  showError(answer?.content ?? makeNotice(NO_CONNECTION, "warning"));
  return null;
}

/** @param {DocumentFragment} content */
function draw(content) {
  redraw(dialog, content);
  const docked = document.querySelector(".mapped") && dialog.querySelector("[data-docked]");
  dialog.classList.toggle("docked", Boolean(docked));
  dialog.dispatchEvent(new Event("drawn"));
}

/** @param {string} address @param {HTMLElement | null} [button] */
export async function openDialog(address, button) {
  const content = await fetchDialog(address, button);
  if (content) showDialog(content, address);
}

/** @param {DocumentFragment} content */
export function showDialog(content, address = "") {
  dialog.replaceChildren();
  dialog.dataset.address = new URL(address, location.origin + base).href;
  draw(content);
  dialog.querySelectorAll("form").forEach(restoreDraft);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  clearToast();
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("[data-close]"))?.focus();
}

/**
 * Redraw an action's form for what is typed in it, leaving out the fields that `dropped` picks.
 * @param {HTMLFormElement | null} form @param {(name: string) => unknown} dropped
 */
async function reshape(form, dropped) {
  if (!form) return;
  const fields = [...new FormData(form)].filter(([name]) => !dropped(name));
  const address = `${form.dataset.source ?? "form"}?${toQuery(fields)}`;
  const content = await fetchDialog(address);
  if (!content || !form.isConnected) return;
  // This form chooses what another is about, such as whose trade it is, so a refresh must keep the choice.
  if (form.matches("[data-opens]") && dialog.querySelector("[data-refreshes]")) {
    dialog.dataset.address = new URL(address, location.origin + base).href;
  }
  const restored = dialog.querySelector(".restored");
  draw(content);
  if (restored) dialog.querySelector("form")?.before(restored);
}

let refreshing = 0;

/** Fetch a form marked data-refreshes again, and put its unsent edits back. @param {HTMLElement} form */
async function refresh(form) {
  refreshing++;
  const content = await fetchDialog(ensure(dialog.dataset.address)).finally(() => refreshing--);
  if (content && form.isConnected) drawKeepingEdits(form, content);
}

/** @param {HTMLElement} form @param {DocumentFragment} content */
function drawKeepingEdits(form, content) {
  const said = [...(form.querySelector(".said")?.childNodes ?? [])];
  draw(content);
  refill(dialog.querySelector("form"));
  dialog.querySelector(".said")?.replaceChildren(...said);
}

on("click", "button.cover", ({ form }) => {
  const { steps } = ensure(form).elements;
  steps.value = steps.value === "1" ? "" : "1";
  steps.dispatchEvent(new Event("input", { bubbles: true }));
});
on("click", "button[data-open]", (button) => button.dataset.open && openDialog(button.dataset.open, button));
on("click", "button[data-whole-form]", ({ form }) => reshape(form, () => false));
on("click", "button[data-close]", () => dialog.close());

// A form marked data-opens changes nothing, and only leads to another dialog.
dialog.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-opens]")) return;
  event.preventDefault();
  openDialog(`${form.getAttribute("action")}?${toQuery(new FormData(form))}`, event.submitter);
});

dialog.addEventListener("input", ({ target }) => {
  if (target.name === "steps") dialog.querySelector(".cover")?.setAttribute("aria-pressed", `${target.value === "1"}`);
  // A difficulty is chosen from its list or typed as a number, and the later of the two counts.
  const pair = target.closest(".joined")?.querySelectorAll("input, select") ?? [];
  for (const other of pair)
    if (other !== target && other.name === target.name) other.value = "";
});

dialog.addEventListener("change", ({ target }) => {
  const { form } = target;
  if (!form) return;
  // Choosing another ability clears the targets.
  if (target.matches("[data-reshapes]")) reshape(form, (name) => name === "targets[]" && form.elements.ability);
  // Choosing a creature names the foes after it.
  if (target.dataset.names) form.elements["characters.0.name"].value = target.dataset.names;
});

dialog.addEventListener("stale", async ({ target, detail }) => {
  if (!(target instanceof HTMLFormElement)) return;
  if (target.matches("[data-refreshes]")) await refresh(target);
  else await reshape(target, (name) => name.startsWith("shown."));
  showError(detail.message);
});

// The dialog is still open if more was typed while its form was being sent.
addEventListener("played", ({ target }) => {
  if (dialog.open && target.matches("#dialog [data-refreshes]")) refresh(target);
});

/** @param {ParentNode} within */
function readFollowed(within) {
  const followed = within.querySelectorAll("[data-follows] :is(p, button):not(.said, .said *)");
  return [...followed].map((it) => it.textContent).join();
}

// A form marked data-follows keeps up with what others do. It is redrawn only if it differs, so that no tap is lost.
// It closes once its subject has gone, as a merchant does when the scene ends. One marked data-lapses only closes.
let updates = 0;
document.addEventListener("updated", async () => {
  const { address } = dialog.dataset;
  if (!dialog.open || !address || !dialog.querySelector("[data-follows], [data-lapses]")) return;
  const update = ++updates;
  const answer = await ask(address).catch(() => null);
  if (!answer || !dialog.open || update !== updates || address !== dialog.dataset.address) return;
  const { content } = answer;
  if (answer.status === REFUSED) dialog.close();
  if (!answer.ok) return showError(content);
  const form = dialog.querySelector("[data-follows]");
  if (!form) return;
  // A form that is being sent is refreshed by its own answer.
  if (form.querySelector("[data-waiting]") || readFollowed(content) === readFollowed(dialog)) return;
  // A change that is not the form's own, such as an undo, may have made its notice of success untrue.
  const said = form.querySelector(".said");
  if (!refreshing && !said?.childElementCount) said?.replaceChildren();
  drawKeepingEdits(form, content);
});

// A restored choice may need other fields, so the form is redrawn and then filled in again.
dialog.addEventListener("restored", async ({ target, detail }) => {
  const choices = [...target.querySelectorAll("[data-reshapes]")];
  if (!choices.some((each) => (each.getAttribute("name") ?? "") in detail.edits)) return;
  await reshape(target, () => false);
  refill(dialog.querySelector("form"));
});

dialog.addEventListener("discarded", () => openDialog(ensure(dialog.dataset.address)));
