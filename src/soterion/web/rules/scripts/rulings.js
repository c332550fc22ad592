// The Rulings page. Save sends the rows that were edited and no others, so it never takes back a change made elsewhere.
import { ensure, find } from "../../scripts/elements.js";
import { refetchRegions } from "../../scripts/fragments.js";
import { send } from "../../scripts/sending.js";

const form = find("form#rulings");
const status = find("#save-status");
/** @type {string[][]} */
let lastSaved = [];

const listFields = () => [...form.querySelectorAll("input, select")];
/** @param {string} name */
const findField = (name) => ensure(listFields().find((field) => field.name === name));
/** @param {Field} field */
const findRow = (field) => ensure(field.closest("[data-saved]"));
/** @param {Field} field */
const isUnsaved = (field) => field.value !== findRow(field).dataset.saved;
/** @param {string} name */
const readSaved = (name) => [name, findRow(findField(name)).dataset.saved ?? ""];

function mark() {
  for (const field of listFields()) find(".warning", findRow(field)).hidden = !isUnsaved(field);
  const unsaved = listFields().filter(isUnsaved).map((field) => field.labels?.[0].textContent);
  if (unsaved.length || lastSaved.some(([name, value]) => readSaved(name)[1] !== value)) lastSaved = [];
  if (unsaved.length) status.textContent = `Not saved: ${unsaved.join("; ")}`;
  else status.textContent = lastSaved.length ? "Saved." : "";
}

/** Make the saved value the default, as a redraw keeps whatever differs from that. @param {Field} field */
function rebase(field) {
  const { value } = field;
  const { saved = "" } = findRow(field).dataset;
  if ("options" in field)
    for (const option of field.options) option.defaultSelected = option.value === saved;
  else field.defaultValue = saved;
  if (field.value !== value) field.value = value;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  /** @type {[string, string][]} */
  const edits = listFields().filter(isUnsaved).map(({ name, value }) => [name, value]);
  /** @type {Fields} */
  const shown = edits.map(([name]) => [`shown.${name}`, readSaved(name)[1]]);
  const request = { address: form.getAttribute("action") ?? "", fields: [...edits, ...shown] };
  const answer = edits.length ? await send(form, request, { button: form.querySelector("button") }) : null;
  if (!answer?.ok) return;
  for (const [name, value] of edits) {
    const field = findField(name);
    findRow(field).dataset.saved = value;
    rebase(field);
    // Force a redraw, as the server may format the value differently, or it may have been undone.
    ensure(field.closest("[data-refetch]")).dataset.refetch = "sent";
  }
  (await refetchRegions().catch(() => null))?.();
  lastSaved = edits.map(([name]) => readSaved(name));
  mark();
});

form.addEventListener("stale", async () => (await refetchRegions().catch(() => null))?.());
form.addEventListener("input", () => {
  form.querySelector(".refusal")?.remove();
  mark();
});
document.addEventListener("refetched", () => {
  listFields().forEach(rebase);
  mark();
});
addEventListener("beforeunload", (event) => listFields().some(isUnsaved) && event.preventDefault());
mark();
