// The Rulings page. Save sends the rows that were edited and no others, so it never takes back a change made elsewhere.
import { refetchRegions } from "../../scripts/fragments.js";
import { send } from "../../scripts/sending.js";

const form = document.getElementById("rulings");
const status = document.getElementById("save-status");
let lastSaved = [];

const fields = () => [...form.querySelectorAll("input, select")];
const holder = (field) => field.closest("[data-saved]");
const isUnsaved = (field) => field.value !== holder(field).dataset.saved;
const inPlay = (name) => [name, holder(form.elements[name]).dataset.saved];

function mark() {
  for (const field of fields()) holder(field).querySelector(".warning").hidden = !isUnsaved(field);
  const unsaved = fields().filter(isUnsaved).map((field) => field.labels[0].textContent);
  if (unsaved.length || lastSaved.some(([name, value]) => inPlay(name)[1] !== value)) lastSaved = [];
  if (unsaved.length) status.textContent = `Not saved: ${unsaved.join("; ")}`;
  else status.textContent = lastSaved.length ? "Saved." : "";
}

// A redraw keeps whatever differs from its field's default, so the default must be the saved value.
function rebase(field) {
  const { value } = field;
  const { saved } = holder(field).dataset;
  if (field.options)
    for (const option of field.options) option.defaultSelected = option.value === saved;
  else field.defaultValue = saved;
  if (field.value !== value) field.value = value;
}

async function save() {
  const edits = fields().filter(isUnsaved).map(({ name, value }) => [name, value]);
  const shown = edits.map(([name]) => [`shown.${name}`, inPlay(name)[1]]);
  const request = { address: form.getAttribute("action"), fields: [...edits, ...shown] };
  const answer = edits.length && (await send(form, request, { button: form.querySelector("button") }));
  if (!answer?.ok) return;
  for (const [name, value] of edits) {
    const field = form.elements[name];
    holder(field).dataset.saved = value;
    rebase(field);
    field.closest("[data-refetch]").dataset.refetch = "sent"; // The table may spell it otherwise, or have undone it.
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
