// Opens the page that a player has just been shown, once. It has a dialog of its own, so a half-filled form is kept.
import { create, find } from "../../scripts/elements.js";
import { ask, base } from "../../scripts/requests.js";
import { keep, recall } from "../../scripts/storage.js";

const REMEMBERED = 50;
const RETRY = 3000;
const key = `handouts ${base}`;
const opened = new Set();
/** @type {{ page?: string, showing?: string, digest?: string }} */
let latest = {};

/** @param {DocumentFragment} content @param {object} mark */
function present(content, mark) {
  document.getElementById("handout")?.remove();
  const dialog = create("dialog", { id: "handout" });
  dialog.setAttribute("aria-labelledby", "handout-title");
  Object.assign(dialog.dataset, mark);
  dialog.append(content);
  find("[data-put-away]", dialog).addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  // Someone who is typing would close it with their next space, if its button had the focus.
  Object.assign(dialog, { tabIndex: -1 }).focus();
}

// The open page is closed once it is no longer the one shown, and drawn again if its text has changed.
function followLatest() {
  const dialog = document.getElementById("handout");
  if (dialog?.dataset.showing !== latest.showing) dialog?.remove();
  else if (dialog && dialog.dataset.digest !== latest.digest) {
    dialog.remove();
    fetchHandout();
  }
}

async function fetchHandout() {
  const mark = latest;
  const answer = await ask(`${base}journal/handout?page=${mark.page}`).catch(() => null);
  if (mark.showing !== latest.showing) return;
  if (!answer) setTimeout(() => mark.showing === latest.showing && fetchHandout(), RETRY);
  else if (answer.ok) {
    keep(key, [...new Set([mark.showing, ...(recall(key) ?? [])])].slice(0, REMEMBERED));
    present(answer.content, mark);
    followLatest();
  }
}

/** @param {ParentNode} source */
export function openHandout(source) {
  const { handout: page, time, digest } = source.querySelector("[data-handout]")?.dataset ?? {};
  const showing = `${page} ${time}`;
  latest = { page, showing, digest };
  followLatest();
  if (!page || document.hidden || opened.has(showing) || recall(key)?.includes(showing)) return;
  opened.add(showing);
  fetchHandout();
}
