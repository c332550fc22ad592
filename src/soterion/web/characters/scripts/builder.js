// Keeps a half-made character saved. Each save says what this tab last knew to be saved, so the server can tell what
// was typed here from what is merely old, and answers with what is saved now.
import { find, on } from "../../scripts/elements.js";
import "./steppers.js";
import { markWaiting } from "../../scripts/busy.js";
import { NOT_ARRIVED } from "../../scripts/delivery.js";
import { say, send } from "../../scripts/sending.js";
import { forget, keep, recallAll } from "../../scripts/storage.js";
import { makeNotice } from "../../scripts/toast.js";
import { debounce } from "../../scripts/timers.js";

const form = find("form#builder");
const KEY = `draft ${location.pathname}`;
const LOST = "No connection. What you type is kept on this device, and saved once it is back.";
const PAUSE = 200;
const inputs = [...find("fieldset", form).querySelectorAll("input, select, textarea")].filter((each) => each.name);
/** @typedef {{ button: HTMLElement, fields: Fields }} Press */
/** @typedef {Map<string, string>} Entries */
/** @type {Press[]} */
const presses = [];
const readSaved = () => new Map(new URLSearchParams(find("#saved").dataset.fields));
let known = readSaved();
let unsaved = false;
let saving = false;
const saveLater = debounce(save);

/** @param {Entries} fields @param {string} name */
const read = (fields, name) => fields.get(name) ?? "";
const listFilled = () => inputs.filter((each) => each.value && (each.type !== "radio" || each.matches(":checked")));
const readTyped = () => new Map(listFilled().map((input) => [input.name, input.value]));

/** @param {string} name @param {string} text */
function fill(name, text) {
  for (const input of inputs.filter((each) => each.name === name)) {
    if ("checked" in input && input.type === "radio") input.checked = input.value === text;
    else if (input.value !== text) input.value = text;
    if (text) input.closest("details")?.setAttribute("open", "");
  }
}

/** @param {Entries} one @param {Entries} other */
function listChanged(one, other) {
  return [...new Set([...one.keys(), ...other.keys()])].filter((name) => read(one, name) !== read(other, name));
}

function keepOnDevice() {
  const now = readTyped();
  keep(KEY, listChanged(known, now).map((name) => [name, read(known, name), read(now, name)]));
}

/** Show what was rolled or saved, except in fields edited since. @param {Entries} saved @param {Entries} sent */
function mergeSaved(saved, sent) {
  const now = readTyped();
  known = new Map(sent);
  for (const name of listChanged(saved, sent).filter((each) => read(now, each) === read(sent, each))) {
    fill(name, read(saved, name));
    known.set(name, read(saved, name));
  }
}

/** @param {Press} [press] */
async function saveOnce(press) {
  const sent = readTyped();
  /** @type {Fields} */
  const fields = [...sent, ["shown.draft", String(new URLSearchParams([...known]))], ...(press?.fields ?? [])];
  const answer = await send(form, { address: "./", fields }, { button: press?.button, lost: LOST });
  if (!answer) return null;
  if (answer.late && answer.ok) known = sent;
  else if (answer.ok && answer.html) {
    htmx.swap(find(".said", form), answer.html, { swapStyle: "innerHTML" });
    mergeSaved(readSaved(), sent);
  }
  return answer;
}

async function save() {
  saveLater(null);
  if (saving) return;
  saving = true;
  const done = markWaiting();
  while (unsaved || presses.length) {
    const press = presses.shift();
    const hadTyping = unsaved;
    unsaved = false;
    const answer = await saveOnce(press);
    if (answer?.headers.has("HX-Redirect")) {
      forget(KEY);
      break;
    }
    if (!answer || answer.status === NOT_ARRIVED) {
      if (press) presses.unshift(press);
      unsaved = true;
      say(form, makeNotice(LOST, "warning"));
      await new Promise((resume) => setTimeout(resume, 1000));
    } else if (answer.late) unsaved = true; // Its figures were lost with the reply.
    else if (answer.ok && unsaved) keepOnDevice();
    else if (answer.ok && hadTyping) forget(KEY);
  }
  done();
  saving = false;
}

form.addEventListener("input", () => {
  unsaved = true;
  keepOnDevice();
  saveLater(PAUSE);
});

on("click", "#builder [data-press]", (button) => {
  if (button.matches("[data-waiting]") || presses.some((each) => each.button === button)) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  presses.push({ button, fields: [...new URLSearchParams(button.dataset.press)] });
  save();
});

form.addEventListener("submit", (event) => event.preventDefault());

for (const [name, was, text] of recallAll(KEY).flat()) {
  fill(name, text);
  known.set(name, was);
  unsaved = true;
}
if (unsaved) save();
