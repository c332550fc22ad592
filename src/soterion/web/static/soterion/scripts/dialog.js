// The page's one dialog.
import { redraw } from "./regions.js";
import { ask, base } from "./requests.js";
import { clearToast, notice, showToast } from "./toast.js";

export const dialog = document.getElementById("dialog");
export const OFFLINE = "No connection to the table. Nothing is lost: try again when it is back.";

export function complain(answer) {
  const message = answer?.content ?? notice(OFFLINE);
  const beside = dialog.open && dialog.querySelector(".said");
  if (beside) beside.replaceChildren(message);
  else showToast(message);
}

export async function openDialog(address, { reshaping = false } = {}) {
  const answer = await ask(address).catch(() => null);
  if (!answer?.ok) return complain(answer);
  if (!reshaping) dialog.replaceChildren();
  redraw(dialog, answer.content);
  if (!dialog.open) dialog.showModal();
  clearToast();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("[data-close]");
  if (!reshaping) first.focus();
}

document.addEventListener("click", ({ target }) => {
  const { open, close } = target.closest("button")?.dataset ?? {};
  if (open) openDialog(open);
  else if (close !== undefined) dialog.close();
});

dialog.addEventListener("change", ({ target }) => {
  if (target.matches("[data-reshapes]")) {
    openDialog(`${base}form?${new URLSearchParams(new FormData(target.form))}`, { reshaping: true });
  }
});

// Choosing a creature names the foes after it.
dialog.addEventListener("change", ({ target }) => {
  if (target.dataset.names) target.form.elements["characters.0.name"].value = target.dataset.names;
});
