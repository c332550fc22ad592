// Writing a page of the journal. What is typed stays in the browser until the server has it.
import { ask, base } from "../../scripts/requests.js";
import { send } from "../../scripts/sending.js";
import { forget, keep, recall } from "../../scripts/storage.js";

const PAUSE = 400;
const KEPT = ["title", "text", "old_title", "old_text", "draft"];
const TABLE = "| Heading | Heading |\n| --- | --- |\n|  |  |";
const byId = (id) => document.getElementById(id);
const form = byId("writing");
const { text, page } = form.elements;
const key = `page ${base} ${form.dataset.writer} ${page.value}`;
const fields = KEPT.map((name) => form.elements[name]).filter(Boolean);
const typed = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));
const differs = (one, other) => one.text !== other.text || one.title !== other.title;
const drawn = typed();
let timer;

async function preview() {
  const body = text.value;
  const answer = await ask(byId("page-preview").dataset.from, { method: "PUT", body }).catch(() => null);
  if (answer && body === text.value) byId("page-preview").replaceChildren(answer.content);
}

// A draft comes back with the text that it began from, so what others wrote meanwhile is still merged.
function fill(values) {
  for (const field of fields) field.value = values[field.name] ?? field.value;
  byId("restored").hidden = values === drawn;
  preview();
}

function changed() {
  keep(key, typed());
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE);
}

function insert(words) {
  text.setRangeText(words, text.selectionStart, text.selectionEnd, "end");
  text.focus();
  changed();
}

function insertBlock(lines) {
  text.selectionStart = text.selectionEnd;
  insert(`${text.selectionStart ? "\n\n" : ""}${lines}\n\n`);
}

form.addEventListener("input", changed);
form.addEventListener("played", ({ detail }) => {
  const sent = Object.fromEntries(detail.request.typed);
  if (!differs(sent, typed())) return forget(key);
  keep(key, { ...typed(), old_title: sent.title, old_text: sent.text });
});

byId("in-title")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  text.focus();
});

byId("discard").addEventListener("click", () => {
  if (!confirm("Discard what you had typed?")) return;
  forget(key);
  fill(drawn);
});

byId("add-table").addEventListener("click", () => insertBlock(TABLE));
byId("add-link").addEventListener("click", () => insert(`[[${byId("link-name").value.replace(/[[\]|]/g, " ")}]]`));

byId("add-part")?.addEventListener("click", () => {
  const chosen = text.value.slice(text.selectionStart, text.selectionEnd);
  const closing = "\n:::\n";
  insert(`${text.selectionStart ? "\n" : ""}::: narrator\n${chosen}${closing}`);
  text.selectionEnd -= closing.length;
});

byId("add-picture").addEventListener("click", () => byId("picture-file").click());
byId("picture-file").addEventListener("change", async ({ target }) => {
  const button = byId("add-picture");
  const [file] = target.files;
  const answer = file && (await send(button, {
    address: button.dataset.to,
    fields: [
      ["file", file]
    ]
  }, { button }));
  target.value = "";
  // A file's name may give away more than its picture does, so it is not used.
  if (answer?.ok) insertBlock(`![A picture](${decodeURIComponent(answer.headers.get("Soterion-Told"))})`);
});

const unsaved = recall(key);
if (unsaved && differs(unsaved, drawn)) fill(unsaved);
else preview();
