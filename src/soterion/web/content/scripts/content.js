// The content editor's forms. The server redraws one when a row is added, removed or moved, and says what it would do.
import { reconnected } from "../../scripts/connection.js";
import { redraw } from "../../scripts/regions.js";
import { ask } from "../../scripts/requests.js";
import { say } from "../../scripts/sending.js";
import { notice } from "../../scripts/toast.js";
import { keepTyping } from "../../scripts/typing.js";

const form = document.getElementById("content");
const fields = document.getElementById("fields");
const preview = document.getElementById("preview");
const NO_ANSWER = "No answer from the table. What you have typed is still here.";
const PAUSE = 250;
let timer;

const typed = () => new URLSearchParams(new FormData(form));

// Asks again if more was typed meanwhile, so that no answer overwrites it.
async function askAbout(address, change = "") {
  for (;;) {
    const sent = String(typed());
    const body = new URLSearchParams(`${sent}&${new URLSearchParams({ change })}`);
    const answer = await ask(address, { method: "POST", body }).catch(() => null);
    if (!answer?.ok || sent === String(typed())) return answer;
  }
}

async function showPreview() {
  if (preview.getAttribute("aria-busy") === "true") return;
  preview.setAttribute("aria-busy", "true");
  const answer = await askAbout(form.dataset.preview);
  preview.removeAttribute("aria-busy");
  if (answer) redraw(preview, answer.content);
  else preview.prepend(notice(NO_ANSWER));
}

function focusAfter(change) {
  const [verb, path] = change.split(" ");
  const list = document.getElementById(path);
  const row = verb === "add" ? [...list.children].filter((each) => each.matches(".list-row")).pop() : null;
  const usual = list?.querySelector(":scope > .adds button") ?? fields.querySelector("[inputmode]");
  (row?.querySelector("input:not([type=hidden]), select") ?? usual)?.focus();
}

async function reshape(change) {
  // A second tap would act on whichever row had moved into the first one's place.
  if (fields.getAttribute("aria-busy") === "true") return;
  fields.setAttribute("aria-busy", "true");
  const answer = await askAbout(form.dataset.fields, change);
  fields.removeAttribute("aria-busy");
  if (!answer?.ok) return say(form, answer?.content.querySelector(".refusal") ?? notice(NO_ANSWER));
  form.querySelector(".said").replaceChildren();
  fields.replaceChildren(answer.content);
  keepTyping(form);
  focusAfter(change);
  if (preview) showPreview();
}

// A draft comes back with the version that it began from, so it cannot replace a newer entry unasked.
form?.addEventListener("restored", async ({ detail }) => {
  const body = new URLSearchParams(detail.fields);
  for (const field of [...form.elements].filter((each) => body.has(each.name) && !fields.contains(each))) {
    field.value = body.get(field.name);
  }
  fields.inert = true;
  let answer;
  while (!(answer = await ask(form.dataset.fields, { method: "POST", body }).catch(() => null))) await reconnected();
  fields.inert = false;
  if (answer.ok) fields.replaceChildren(answer.content);
  if (preview) showPreview();
});

form?.addEventListener("click", ({ target }) => {
  const change = target.closest("[data-change]")?.dataset.change;
  if (change) reshape(change);
});

if (preview) {
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(showPreview, PAUSE);
  });
  showPreview();
}
