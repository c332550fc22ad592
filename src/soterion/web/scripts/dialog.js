// The page's one dialog.
import { markWaiting } from "./busy.js";
import { reconnected } from "./connection.js";
import { redraw } from "./regions.js";
import { ask, base } from "./requests.js";
import { clearToast, notice, showToast } from "./toast.js";
import { refill, restoreTyping } from "./typing.js";

export const dialog = document.getElementById("dialog");
const NO_CONNECTION = "That could not be opened. Try again when the connection is back.";

function complain(message) {
  const beside = dialog.open && dialog.querySelector(".said");
  if (!beside) return showToast(message);
  beside.replaceChildren(message);
  beside.scrollIntoView({ block: "nearest" });
}

async function fetchDialog(address, button) {
  const done = markWaiting(button);
  const answer = await ask(new URL(address, location.origin + base)).catch(() => null);
  done();
  if (answer?.ok) return answer.content;
  if (!answer) reconnected();
  complain(answer?.content ?? notice(NO_CONNECTION, "warning"));
  return null;
}

function draw(content) {
  redraw(dialog, content);
  const docked = document.querySelector(".mapped") && dialog.querySelector("[data-docked]");
  dialog.classList.toggle("docked", Boolean(docked));
  dialog.dispatchEvent(new Event("drawn"));
}

export async function openDialog(address, button) {
  const content = await fetchDialog(address, button);
  if (content) showDialog(content, address);
}

export function showDialog(content, address = "") {
  dialog.replaceChildren();
  dialog.dataset.address = new URL(address, location.origin + base);
  draw(content);
  dialog.querySelectorAll("form").forEach(restoreTyping);
  if (!dialog.open) dialog.showModal();
  clearToast();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("[data-close]");
  first.focus();
}

// Draws an action's form again around what is typed in it, without the fields that `dropped` picks.
async function reshape(form, dropped) {
  const fields = [...new FormData(form)].filter(([name]) => !dropped(name));
  const content = await fetchDialog(`${form.dataset.source ?? "form"}?${new URLSearchParams(fields)}`);
  if (content && form.isConnected) drawAgain(content);
}

// The notice of restored typing stays for as long as the typing does.
function drawAgain(content) {
  const restored = dialog.querySelector(".restored");
  draw(content);
  if (restored) dialog.querySelector("form")?.before(restored);
}

// Draws a form marked data-refreshes from the table as it is now, with the edits that were not sent laid over it.
async function refresh(form) {
  const content = await fetchDialog(dialog.dataset.address);
  if (!content || !form.isConnected) return;
  const said = [...form.querySelector(".said").childNodes];
  draw(content);
  refill(dialog.querySelector("form"));
  dialog.querySelector(".said").replaceChildren(...said);
}

function toggleCover(steps) {
  steps.value = steps.value === "1" ? "" : "1";
  steps.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.open) openDialog(button.dataset.open, button);
  else if (button?.matches("[data-whole-form]")) reshape(button.form, () => false);
  else if (button?.matches("[data-close]")) dialog.close();
  else if (button?.matches(".cover")) toggleCover(button.form.elements.steps);
});

// Such a form changes nothing, and leads to another dialog.
dialog.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-opens]")) return;
  event.preventDefault();
  openDialog(`${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`, event.submitter);
});

dialog.addEventListener("input", ({ target }) => {
  if (target.name === "steps") dialog.querySelector(".cover")?.setAttribute("aria-pressed", target.value === "1");
  // A difficulty is chosen from its list or typed as a number, and the later of the two counts.
  const pair = target.closest(".joined")?.querySelectorAll(`[name="${target.name}"]`) ?? [];
  for (const other of pair)
    if (other !== target) other.value = "";
});

dialog.addEventListener("change", ({ target }) => {
  // Whom one ability was aimed at is no guide to the next.
  const aim = (name) => name === "targets[]" && target.form.elements.ability;
  if (target.matches("[data-reshapes]")) reshape(target.form, aim);
  // Choosing a creature names the foes after it.
  if (target.dataset.names) target.form.elements["characters.0.name"].value = target.dataset.names;
});

dialog.addEventListener("stale", async ({ target, detail }) => {
  if (!target.matches("form")) return;
  if (target.matches("[data-refreshes]")) await refresh(target);
  else await reshape(target, (name) => name.startsWith("shown."));
  complain(detail.message);
});

// The dialog is still open if more was typed while its form was being sent.
addEventListener("played", ({ target }) => {
  if (dialog.open && target.matches("#dialog [data-refreshes]")) refresh(target);
});

// A choice that was put back may call for other fields, which then get their own typing back.
dialog.addEventListener("restored", async ({ target, detail }) => {
  if (![...target.querySelectorAll("[data-reshapes]")].some(({ name }) => name in detail.edits)) return;
  await reshape(target, () => false);
  refill(dialog.querySelector("form"));
});

dialog.addEventListener("discarded", () => openDialog(dialog.dataset.address));
