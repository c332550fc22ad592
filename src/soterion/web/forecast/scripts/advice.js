// The Narrator's advice. The stream empties its holder whenever the table changes, and this fills it again.
import { clone, find, on } from "../../scripts/elements.js";
import { markWaiting } from "../../scripts/busy.js";
import { dialog, showDialog } from "../../scripts/dialog.js";
import { ask, base } from "../../scripts/requests.js";
import { keep, recall } from "../../scripts/storage.js";
import { debounce } from "../../scripts/timers.js";

const AFTER_THE_FORECAST = 250; // They share a queue, and the forecast is the quicker.
const RETRY = 10000;
const filled = new WeakSet();
let wanted = recall("advice") ?? true;
let fetching = false;
const fillLater = debounce(fill);
/** @type {HTMLElement | undefined} */
let listed; // the holder whose choices were last shown in the dialog

// One request at a time: a browser has few connections, and an action must find one free.
async function fill(asked = false) {
  const holder = document.getElementById("advice");
  if (!holder || !wanted || fetching || (filled.has(holder) && !asked)) return;
  if (holder.querySelector(".ranks") && holder.matches(":hover, :focus-within")) return fillLater(RETRY);
  fetching = true;
  const done = asked ? markWaiting(holder.querySelector("button")) : null;
  const answer = await ask(base + holder.dataset.source + (asked ? "&asked=true" : "")).catch(() => null);
  done?.();
  fetching = false;
  if (!holder.isConnected) return fillLater(AFTER_THE_FORECAST);
  if (!wanted) return;
  if (answer?.status === 200) holder.replaceChildren(answer.content);
  if (answer?.status === 200 && !holder.querySelector("[data-rough]")) filled.add(holder);
  else fillLater(RETRY);
}

export function followAdvice() {
  if (!listed?.isConnected && dialog.querySelector("#all-advice")) dialog.close();
  const box = document.querySelector("input#advising");
  if (!box) return;
  box.checked = wanted;
  fillLater(AFTER_THE_FORECAST);
}

on("change", "input#advising", ({ checked }) => {
  const holder = document.getElementById("advice");
  wanted = checked;
  keep("advice", wanted);
  if (!holder) return;
  holder.replaceChildren();
  filled.delete(holder);
  fill();
});

on("click", "#ask-advice", () => fill(true));
on("click", "#show-advice", () => {
  listed = find("#advice");
  showDialog(clone(find("template", listed).content));
});
