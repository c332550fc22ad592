// Writing a page of the journal. What is typed stays in the browser until the server has it.
import { ensure, find } from "../../scripts/elements.js";
import { ask, base } from "../../scripts/requests.js";
import { send } from "../../scripts/sending.js";
import { forget, keep, recall } from "../../scripts/storage.js";
import { debounce } from "../../scripts/timers.js";

const PAUSE = 400;
const KEPT = ["title", "text", "old_title", "old_text", "draft"];
const TABLE = "| Heading | Heading |\n| --- | --- |\n|  |  |";
const form = find("form#writing");
const pictureFile = find("input#picture-file");
const { text, page } = form.elements;
const key = `page ${base} ${form.dataset.writer} ${page.value}`;
const fields = [...form.querySelectorAll("input, textarea")].filter(({ name }) => KEPT.includes(name));
const readTyped = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));
/** @param {Record<string, unknown>} one @param {Record<string, unknown>} other */
const differs = (one, other) => one.text !== other.text || one.title !== other.title;
const drawn = readTyped();
const previewLater = debounce(preview);

async function preview() {
  const body = text.value;
  const answer = await ask(ensure(find("#page-preview").dataset.from), { method: "PUT", body }).catch(() => null);
  if (answer && body === text.value) find("#page-preview").replaceChildren(answer.content);
}

/** A draft keeps the text it began from, so others' edits still merge. @param {Record<string, string>} values */
function fill(values) {
  for (const field of fields) field.value = values[field.name] ?? field.value;
  find("#restored").hidden = values === drawn;
  preview();
}

function saveTyped() {
  keep(key, readTyped());
  previewLater(PAUSE);
}

/** @param {string} words */
function insert(words) {
  text.setRangeText(words, text.selectionStart ?? 0, text.selectionEnd ?? 0, "end");
  text.focus();
  saveTyped();
}

/** @param {string} lines */
function insertBlock(lines) {
  text.selectionStart = text.selectionEnd;
  insert(`${text.selectionStart ? "\n\n" : ""}${lines}\n\n`);
}

form.addEventListener("input", saveTyped);
form.addEventListener("played", ({ detail }) => {
  const sent = Object.fromEntries(detail?.request.typed ?? []);
  if (!differs(sent, readTyped())) return forget(key);
  keep(key, { ...readTyped(), old_title: sent.title, old_text: sent.text });
});

document.getElementById("in-title")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  text.focus();
});

find("#discard").addEventListener("click", () => {
  if (!confirm("Discard what you had typed?")) return;
  forget(key);
  fill(drawn);
});

find("#add-table").addEventListener("click", () => insertBlock(TABLE));
find("#add-link").addEventListener("click", () => {
  insert(`[[${find("input#link-name, select#link-name").value.replace(/[[\]|]/g, " ")}]]`);
});

document.getElementById("add-part")?.addEventListener("click", () => {
  const chosen = text.value.slice(text.selectionStart ?? 0, text.selectionEnd ?? 0);
  const closing = "\n:::\n";
  insert(`${text.selectionStart ? "\n" : ""}::: narrator\n${chosen}${closing}`);
  text.selectionEnd = (text.selectionEnd ?? 0) - closing.length;
});

find("#add-picture").addEventListener("click", () => pictureFile.click());
pictureFile.addEventListener("change", async () => {
  const button = find("#add-picture");
  const [file] = pictureFile.files ?? [];
  const request = { address: ensure(button.dataset.to), fields: Object.entries({ file }) };
  const answer = file && (await send(button, request, { button }));
  pictureFile.value = "";
  // A file's name may give away more than its picture does, so it is not used.
  if (answer?.ok) insertBlock(`![A picture](${decodeURIComponent(answer.headers.get("Soterion-Told") ?? "")})`);
});

const unsaved = recall(key);
if (unsaved && differs(unsaved, drawn)) fill(unsaved);
else preview();
