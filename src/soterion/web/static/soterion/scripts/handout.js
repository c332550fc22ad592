// Opens the page that a player has just been shown, once. It has a dialog of its own, so a half-filled form is kept.
import { ask, base } from "./requests.js";
import { keep, recall } from "./storage.js";

const REMEMBERED = 50;
const RETRY = 3000;
const key = `handouts ${base}`;
const opened = new Set();

function present(content) {
  document.getElementById("handout")?.remove();
  const dialog = Object.assign(document.createElement("dialog"), { id: "handout" });
  dialog.setAttribute("aria-labelledby", "handout-title");
  dialog.append(content);
  dialog.querySelector("[data-put-away]").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  // Someone who is typing would close it with their next space, if its button had the keyboard.
  Object.assign(dialog, { tabIndex: -1 }).focus();
}

export async function openHandout(source) {
  const { handout, time } = source.querySelector("[data-handout]")?.dataset ?? {};
  const showing = `${handout} ${time}`;
  if (!handout || document.hidden || opened.has(showing) || recall(key)?.includes(showing)) return;
  opened.add(showing);
  const answer = await ask(`${base}journal/handout?page=${handout}`).catch(() => null);
  if (!answer) {
    opened.delete(showing);
    setTimeout(openHandout, RETRY, source);
  } else if (answer.ok) {
    keep(key, [showing, ...(recall(key) ?? [])].slice(0, REMEMBERED));
    present(answer.content);
  }
}
