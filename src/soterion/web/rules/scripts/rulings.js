// The Rulings page. Save sends the rows that were edited and no others, so it never takes back a change made elsewhere.
import { find, required } from "../../scripts/elements.js";
import { refetchRegions } from "../../scripts/fragments.js";
import { send } from "../../scripts/sending.js";

const form = find("form#rulings");
const status = find("#save-status");
/** @type {string[][]} */
let lastSaved = [];

const fields = () => [...form.querySelectorAll("input, select")];
/** @param {string} name */
const named = (name) => required(fields().find((field) => field.name === name));
/** @param {Field} field */
const holder = (field) => required(field.closest("[data-saved]"));
/** @param {Field} field */
const isUnsaved = (field) => field.value !== holder(field).dataset.saved;
/** @param {string} name */
const inPlay = (name) => [name, holder(named(name)).dataset.saved ?? ""];

function mark() {
  for (const field of fields()) find(".warning", holder(field)).hidden = !isUnsaved(field);
  const unsaved = fields().filter(isUnsaved).map((field) => field.labels?.[0].textContent);
  if (unsaved.length || lastSaved.some(([name, value]) => inPlay(name)[1] !== value)) lastSaved = [];
  if (unsaved.length) status.textContent = `Not saved: ${unsaved.join("; ")}`;
  else status.textContent = lastSaved.length ? "Saved." : "";
}

/**
 * A redraw keeps whatever differs from its field's default, so the default must be the saved value.
 * @param {Field} field
 */
function rebase(field) {
  const { value } = field;
  const { saved = "" } = holder(field).dataset;
  if ("options" in field)
    for (const option of field.options) option.defaultSelected = option.value === saved;
  else field.defaultValue = saved;
  if (field.value !== value) field.value = value;
}

async function save() {
  /** @type {[string, string][]} */
  const edits = fields().filter(isUnsaved).map(({ name, value }) => [name, value]);
  /** @type {Fields} */
  const shown = edits.map(([name]) => [`shown.${name}`, inPlay(name)[1]]);
  const request = { address: form.getAttribute("action") ?? "", fields: [...edits, ...shown] };
  const answer = edits.length ? await send(form, request, { button: form.querySelector("button") }) : null;
  if (!answer?.ok) return;
  for (const [name, value] of edits) {
    const field = named(name);
    holder(field).dataset.saved = value;
    rebase(field);
    // Force a redraw, as the server may format the value differently, or it may have been undone.
    required(field.closest("[data-refetch]")).dataset.refetch = "sent";
  }
  (await refetchRegions().catch(() => null))?.();
  lastSaved = edits.map(([name]) => inPlay(name));
  mark();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
form.addEventListener("stale", async () => (await refetchRegions().catch(() => null))?.());
form.addEventListener("input", () => {
  form.querySelector(".refusal")?.remove();
  mark();
});
document.addEventListener("refetched", () => {
  fields().forEach(rebase);
  mark();
});
addEventListener("beforeunload", (event) => fields().some(isUnsaved) && event.preventDefault());
mark();
