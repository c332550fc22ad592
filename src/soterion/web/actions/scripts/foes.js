// The Narrator's switch that plays the foes whenever their slot comes up.
// It is kept in this browser, for one table.
import { find, on } from "../../scripts/elements.js";
import { base } from "../../scripts/requests.js";
import { send } from "../../scripts/sending.js";
import { keep, recall } from "../../scripts/storage.js";
import { clearToast } from "../../scripts/toast.js";

const KEY = `foes ${base}`;
const log = find("#log");
/** @param {HTMLElement | null} entry */
const readNumber = (entry) => Number(entry?.dataset.number ?? 0);

// `since` is the log's newest entry when it was switched on, and `sent` is the last request that a tab made.
/** @typedef {{ on: boolean, since?: number, sent?: string | null }} Switch */
/** @type {Switch | null} */
let unstored = null;
const read = () => recall(KEY) ?? unstored;

/** @param {Switch} state */
function write(state) {
  unstored = state;
  keep(KEY, state);
}

function switchOff() {
  write({ on: false });
  followFoes();
}

/** @param {HTMLElement} button @param {Switch} state */
async function play(button, state) {
  write({ ...state, sent: button.dataset.act });
  const fields = [...new URLSearchParams(button.dataset.act)];
  const answer = await send(button, { address: `${base}act`, fields }, { button });
  if (answer?.headers.get("HX-Trigger") === "stale") clearToast(); // Another tab was quicker.
  else if (!answer?.ok) switchOff();
}

export function followFoes() {
  const state = read();
  const box = document.querySelector("input#always-foes");
  const button = document.getElementById("play-foes");
  if (box) box.checked = Boolean(state?.on);
  if (!state?.on) return;
  if (readNumber(log.querySelector("[data-undoes]")) > state.since) switchOff();
  else if (button && button.dataset.act !== state.sent) play(button, state);
  else if (!box && state.sent) write({ ...state, sent: null }); // The next fight may have a slot just like it.
}

on("change", "input#always-foes", ({ checked }) => {
  write({ on: checked, since: readNumber(log.querySelector(".entry")) });
  followFoes();
});

addEventListener("storage", ({ key }) => {
  const box = document.querySelector("input#always-foes");
  if (key === KEY && box) box.checked = Boolean(read()?.on);
});
