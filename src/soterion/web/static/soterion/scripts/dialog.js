// The page's one dialog.
import { markWaiting } from "./busy.js";
import { reconnected } from "./connection.js";
import { redraw } from "./regions.js";
import { ask, base } from "./requests.js";
import { clearToast, notice, showToast } from "./toast.js";

export const dialog = document.getElementById("dialog");
const NO_CONNECTION = "No connection to the table. Try again when it is back.";

function complain(message) {
  const beside = dialog.open && dialog.querySelector(".said");
  if (beside) beside.replaceChildren(message);
  else showToast(message);
}

async function fetchDialog(address, button) {
  const done = markWaiting(button);
  const answer = await ask(address).catch(() => null);
  done();
  if (answer?.ok) return answer.content;
  if (!answer) reconnected();
  complain(answer?.content ?? notice(NO_CONNECTION));
  return null;
}

export async function openDialog(address, button) {
  const content = await fetchDialog(address, button);
  if (!content) return;
  dialog.replaceChildren();
  redraw(dialog, content);
  if (!dialog.open) dialog.showModal();
  clearToast();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("[data-close]");
  first.focus();
}

// Draws an action's form again around what is typed in it, without the fields that `dropped` picks.
async function reshape(form, dropped) {
  const fields = [...new FormData(form)].filter(([name]) => !dropped(name));
  const content = await fetchDialog(`${base}form?${new URLSearchParams(fields)}`);
  if (content && form.isConnected) redraw(dialog, content);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.open) openDialog(button.dataset.open, button);
  else if (button?.matches("[data-close]")) dialog.close();
});

dialog.addEventListener("change", ({ target }) => {
  if (target.matches("[data-reshapes]")) reshape(target.form, () => false);
  // Choosing a creature names the foes after it.
  if (target.dataset.names) target.form.elements["characters.0.name"].value = target.dataset.names;
});

dialog.addEventListener("stale", async ({ target, detail }) => {
  if (!target.matches("form")) return;
  await reshape(target, (name) => name.startsWith("shown."));
  complain(detail.message);
});
