// The content editor's forms. The server redraws one when a row is added, removed or moved, and says what it would do.
import { ensure, find, on } from "../../scripts/elements.js";
import { waitForConnection } from "../../scripts/connection.js";
import { redraw } from "../../scripts/regions.js";
import { ask, toQuery } from "../../scripts/requests.js";
import { say } from "../../scripts/sending.js";
import { makeNotice } from "../../scripts/toast.js";
import { saveDraft } from "../../scripts/drafts.js";
import { debounce } from "../../scripts/timers.js";

const form = find("form#content");
const fields = find("#fields");
const preview = document.getElementById("preview");
const source = ensure(form.dataset.fields);
const NO_ANSWER = "No answer from the table. What you have typed is still here.";
const PAUSE = 250;
const previewLater = debounce(showPreview);

const readTyped = () => toQuery(new FormData(form));

/** Post the form, and again if more was typed meanwhile, so that no answer overwrites it. @param {string} address */
async function askAbout(address, change = "") {
  for (;;) {
    const sent = String(readTyped());
    const body = new URLSearchParams(`${sent}&${new URLSearchParams({ change })}`);
    const answer = await ask(address, { method: "POST", body }).catch(() => null);
    if (!answer?.ok || sent === String(readTyped())) return answer;
  }
}

async function showPreview() {
  if (!preview || preview.getAttribute("aria-busy") === "true") return;
  preview.setAttribute("aria-busy", "true");
  const answer = await askAbout(ensure(form.dataset.preview));
  preview.removeAttribute("aria-busy");
  if (answer) redraw(preview, answer.content);
  else preview.prepend(makeNotice(NO_ANSWER));
}

/** @param {string} change */
function focusAfter(change) {
  const [verb, path] = change.split(" ");
  const list = document.getElementById(path);
  const row = verb === "add" ? [...(list?.querySelectorAll(":scope > .list-row") ?? [])].pop() : null;
  const usual = list?.querySelector(":scope > .adds button") ?? fields.querySelector("[inputmode]");
  (row?.querySelector("input:not([type=hidden]), select") ?? usual)?.focus();
}

/** @param {string} change */
async function reshape(change) {
  // A second tap would act on whichever row had moved into the first one's place.
  if (fields.getAttribute("aria-busy") === "true") return;
  fields.setAttribute("aria-busy", "true");
  const answer = await askAbout(source, change);
  fields.removeAttribute("aria-busy");
  if (!answer?.ok) return say(form, answer?.content.querySelector(".refusal") ?? makeNotice(NO_ANSWER));
  find(".said", form).replaceChildren();
  fields.replaceChildren(answer.content);
  saveDraft(form);
  focusAfter(change);
  showPreview();
}

// A draft comes back with the version that it began from, so it cannot replace a newer entry unasked.
form.addEventListener("restored", async ({ detail }) => {
  const body = toQuery(detail.fields ?? []);
  for (const field of form.querySelectorAll("input, select, textarea")) {
    if (!fields.contains(field)) field.value = body.get(field.name) ?? field.value;
  }
  fields.inert = true;
  const post = () => ask(source, { method: "POST", body }).catch(() => null);
  let answer = await post();
  while (!answer) answer = await waitForConnection().then(post);
  fields.inert = false;
  if (answer.ok) fields.replaceChildren(answer.content);
  showPreview();
});

on("click", "#content [data-change]", ({ dataset: { change } }) => change && reshape(change));
form.addEventListener("input", () => previewLater(PAUSE));
showPreview();
