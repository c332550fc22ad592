// The search box: opening it, asking for results as words are typed, and choosing one.
import { clone, create, ensure, find, on } from "../../scripts/elements.js";
import { dialog, fetchDialog, openDialog, showDialog } from "../../scripts/dialog.js";
import { forget, keep, recall } from "../../scripts/storage.js";
import { debounce } from "../../scripts/timers.js";

const PAUSE = 120;
const CHOSEN = "chosen in the search box";
const CHOICE_LASTS = 15000; // If leaving the page was cancelled, a later visit to the table must not act on it.
const box = find("template#search-box");
const atTable = Boolean(document.getElementById("play"));
/** @type {{ field: HTMLInputElement, words: string, shown: Promise<boolean> } | null} */
let latest = null;

const listResults = () => [...dialog.querySelectorAll("#found > button")];
const findSelected = () => listResults().find((each) => each.getAttribute("aria-selected") === "true");

/** @param {HTMLElement} result */
function select(result) {
  for (const each of listResults()) each.setAttribute("aria-selected", String(each === result));
  find("#find-words").setAttribute("aria-activedescendant", result.id);
  result.scrollIntoView({ block: "nearest" });
}

/** Show the results for `words`, and return whether they are still wanted. @param {HTMLInputElement} field */
async function fetchResults(field, words = field.value) {
  const address = new URL(ensure(box.dataset.source), location.href);
  address.searchParams.set("q", words);
  const content = await fetchDialog(address.href);
  if (!field.isConnected || field.value !== words) return false;
  if (!content) {
    latest = null;
    return false;
  }
  for (const part of ["#found-count", "#found"]) find(part, dialog).replaceChildren(...find(part, content).childNodes);
  find(".said", dialog).replaceChildren();
  find("#found", dialog).hidden = false;
  field.setAttribute("aria-expanded", "true");
  select(listResults()[0]);
  return true;
}

/** Bring the results up to date with what is typed, and return whether they are. */
async function update() {
  const field = dialog.querySelector("input#find-words");
  if (!field) return false;
  if (latest?.field !== field || latest.words !== field.value) {
    latest = { field, words: field.value, shown: fetchResults(field) };
  }
  return latest.shown;
}
const updateSoon = debounce(update);

function open() {
  showDialog(clone(box.content));
  update();
}

/** @param {string | undefined} how @param {string} address @param {HTMLElement} [button] */
function follow(how, address, button) {
  if (how === "dialog") return openDialog(address, button);
  dialog.close();
  if (how === "page") return location.assign(address);
  const sender = create("button", { hidden: true });
  sender.dataset.act = address;
  document.body.append(sender);
  sender.click();
  sender.remove();
}

on("click", "#find", open);
on("input", "#find-words", () => {
  latest = null;
  updateSoon(PAUSE);
});
on("click", "button[data-found]", (button) => {
  const { found: how, address = "" } = button.dataset;
  if (atTable || !button.hasAttribute("data-at-table")) return follow(how, address, button);
  keep(CHOSEN, { how, address, table: box.dataset.table, time: Date.now() }, "sessionStorage");
  follow("page", ensure(box.dataset.table));
});

dialog.addEventListener("keydown", async (event) => {
  const { key, target, isComposing } = event;
  if (!target.matches("#find-words") || isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(key)) return;
  event.preventDefault();
  // A quick typist's Enter comes before the results, and must not choose from those of earlier words.
  if (!(await update()) || !dialog.open || !target.isConnected) return;
  const [results, selected] = [listResults(), ensure(findSelected())];
  if (key === "Enter") selected.click();
  else select(results[(results.indexOf(selected) + (key === "ArrowUp" ? results.length - 1 : 1)) % results.length]);
});

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])") && !isClosed(target);
  const slash = key === "/" && !typing && !metaKey && ctrlKey === altKey; // some keyboards need AltGr for it
  const chord = key?.toLowerCase() === "k" && (ctrlKey || metaKey) && !altKey && !event.shiftKey;
  if (!(slash || chord) || document.querySelector("dialog[open]:not(#dialog)")) return;
  event.preventDefault();
  open();
});

/** The focus may stay for a moment in a dialog that has closed. @param {Element} element */
function isClosed(element) {
  return Boolean(element.closest("dialog:not([open])"));
}

// By then the page's other scripts are listening.
document.addEventListener("DOMContentLoaded", () => {
  const chosen = atTable && recall(CHOSEN, "sessionStorage");
  if (!chosen) return;
  forget(CHOSEN, "sessionStorage");
  if (chosen.table === box.dataset.table && Date.now() - chosen.time < CHOICE_LASTS) follow(chosen.how, chosen.address);
});
