// Sends forms and one-tap buttons, and updates the page when they are answered.
import { ensure, on } from "./elements.js";
import { dialog, openDialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { ask, base } from "./requests.js";
import { NOT_YET, refused, say, send, describeSuccess } from "./sending.js";
import { clearToast, makeNotice, pinToast, showToast } from "./toast.js";

/** @type {WeakMap<HTMLElement, HTMLButtonElement>} */
const pressed = new WeakMap(); // Old phones do not tell a submit event which button it came from.
const overruled = new WeakSet();

/** Send a form, with the button that was last pressed in it. @param {HTMLFormElement} form */
export async function submit(form) {
  if (!form.noValidate && !form.reportValidity()) return null;
  const button = pressed.get(form);
  const typed = [...new FormData(form)];
  const request = { address: form.getAttribute("action") ?? "", fields: [...typed], typed };
  if (button?.name) request.fields.push([button.name, button.value]);
  return sendAndShow(form, overruled.has(form) ? addForce(request) : request, button);
}

/** @param {Submission} request @returns {Submission} */
const addForce = (request) => ({ ...request, fields: [...request.fields, ["force", "true"]] });

/** @param {HTMLElement} source @param {Submission} request @param {HTMLElement} [button] */
async function sendAndShow(source, request, button) {
  const answer = await send(source, request, { button });
  if (answer?.status === NOT_YET && source.dataset.act) openDialog(`${base}form?${source.dataset.act}`, source);
  else if (answer?.ok && answer.html) {
    say(source, answer.content);
    source.dispatchEvent(new Event("answered", { bubbles: true }));
  }
  // The keypad must not move under a finger.
  if (answer && answer.status !== NOT_YET) {
    source.closest("form, dialog")?.querySelector(".said:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }
  return answer;
}

/** @param {HTMLElement} [source] */
const isConfirmed = (source) => !source?.dataset.confirm || confirm(source.dataset.confirm);

on("click", "button[data-overrule]", (button) => {
  const { source, request } = ensure(refused.get(button));
  button.closest(".refusal")?.remove();
  overruled.add(source);
  sendAndShow(source, addForce(request));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.act) {
    event.preventDefault();
    if (!isConfirmed(button)) return;
    clearToast();
    sendAndShow(button, { address: `${base}act`, fields: [...new URLSearchParams(button.dataset.act)] }, button);
  } else if (button?.type === "submit" && button.form) {
    if (button.name || pressed.get(button.form)?.name) overruled.delete(button.form); // It asks for something else.
    pressed.set(button.form, button);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (isConfirmed(form) && isConfirmed(pressed.get(form))) submit(form);
});

document.addEventListener("input", ({ target: { form, type } }) => {
  if (!form) return;
  // The Narrator overruled one request, so a changed form must be overruled again.
  overruled.delete(form);
  form.querySelector("[data-overrule]")?.remove();
  // An error about a checkbox is now out of date. One about a text field stays, to be read while it is corrected.
  if (type === "checkbox") form.querySelector(".said .refusal")?.remove();
});

/** @param {HTMLFormElement} form @param {Submission} request */
function hasChangedSince(form, { typed }) {
  /** @param {Fields} fields */
  const serialize = (fields) => JSON.stringify(fields.filter(([name]) => name !== "dice" && name !== "roll_rest"));
  return typed && serialize(typed) !== serialize([...new FormData(form)]);
}

document.addEventListener("played", ({ detail }) => {
  if (!detail) return;
  const { source, request, answer } = detail;
  const { saves, done } = { ...source.dataset, ...pressed.get(source)?.dataset };
  overruled.delete(source);
  if (source instanceof HTMLFormElement && hasChangedSince(source, request)) {
    const rest = "What you changed here afterwards has not been sent.";
    return say(source, makeNotice(`${describeSuccess(answer).replace(/\.?$/, ".")} ${rest}`, "warning"));
  }
  if (source.matches("form")) source.querySelector(".said")?.replaceChildren(saves ?? "");
  // Only the dialog's own success closes it: another answer may arrive while the next dialog is already open.
  if (dialog.contains(source) && !source.matches("[data-stays]")) dialog.close();
  if (answer.late) pinToast(makeNotice(describeSuccess(answer), "done"));
  else if (done) showToast(makeNotice(done, "done"));
});

// Regions that the stream does not update are redrawn after this page's own changes, and when found to be stale.
async function redrawRegions() {
  const regions = document.querySelectorAll("[data-redraws]");
  const answer = regions.length ? await ask(location.href).catch(() => null) : null;
  if (answer?.ok) regions.forEach((region) => redraw(region, answer.content.getElementById(region.id)));
}

document.addEventListener("played", redrawRegions);
document.addEventListener("stale", async ({ detail: { source, message } }) => {
  await redrawRegions();
  if (!message.isConnected && source.isConnected) say(source, message);
});

// The answer to a GET form may appear below the visible part of the page.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.matches("form[hx-get] > .said")) event.target.scrollIntoView({ block: "nearest" });
});
