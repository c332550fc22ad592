// What a form or a one-tap button sends, and what becomes of it afterwards.
import { dialog, openDialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { ask, base } from "./requests.js";
import { NOT_YET, refusedAbove, say, send, wentThrough } from "./sending.js";
import { clearToast, notice, pinToast, showToast } from "./toast.js";

const FORCE = ["force", "true"];
const pressed = new WeakMap(); // Old phones do not tell a submit event which button it came from.
const overruled = new WeakSet();

// Sends the form as it now stands, with the button that was last pressed in it.
export async function submit(form) {
  if (!form.noValidate && !form.reportValidity()) return null;
  const button = pressed.get(form);
  const typed = [...new FormData(form)];
  const fields = button?.name ? [...typed, [button.name, button.value]] : typed;
  const request = { address: form.getAttribute("action"), fields, typed };
  return carry(form, overruled.has(form) ? forced(request) : request, button);
}

const forced = (request) => ({ ...request, fields: [...request.fields, FORCE] });

async function carry(source, request, button) {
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

function overrule(button) {
  const { source, request } = refusedAbove(button);
  button.closest(".refusal").remove();
  overruled.add(source);
  carry(source, forced(request));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-overrule]")) overrule(button);
  else if (button?.dataset.act) {
    event.preventDefault();
    clearToast();
    carry(button, { address: `${base}act`, fields: [...new URLSearchParams(button.dataset.act)] }, button);
  } else if (button?.type === "submit" && button.form) {
    if (button.name || pressed.get(button.form)?.name) overruled.delete(button.form); // It asks for something else.
    pressed.set(button.form, button);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (!form.dataset.confirm || confirm(form.dataset.confirm)) submit(form);
});

document.addEventListener("input", ({ target: { form, type } }) => {
  // The Narrator overruled one request, not whatever the form is changed into.
  overruled.delete(form);
  form?.querySelector("[data-overrule]")?.remove();
  // A complaint about what was ticked no longer holds. One about a typed field stays, to be read while it is mended.
  if (type === "checkbox") form?.querySelector(".said .refusal")?.remove();
});

function changedSince(form, { typed }) {
  const text = (fields) => JSON.stringify(fields.filter(([name]) => name !== "dice" && name !== "roll_rest"));
  return typed && text(typed) !== text([...new FormData(form)]);
}

document.addEventListener("played", ({ detail }) => {
  if (!detail) return;
  const { source, request, answer } = detail;
  const { saves, done } = { ...source.dataset, ...pressed.get(source)?.dataset };
  overruled.delete(source);
  if (source.matches("form") && changedSince(source, request)) {
    const rest = "What you changed here afterwards has not been sent.";
    return say(source, notice(`${wentThrough(answer).replace(/\.?$/, ".")} ${rest}`, "warning"));
  }
  if (source.matches("form")) source.querySelector(".said")?.replaceChildren(saves ?? "");
  // Only the dialog's own success closes it: another answer may arrive while the next dialog is already open.
  if (dialog.contains(source)) dialog.close();
  if (answer.late) pinToast(notice(wentThrough(answer), "done"));
  else if (done) showToast(notice(done, "done"));
});

// Regions that no stream keeps up are drawn again after the page's own changes, and when they prove to be stale.
async function redrawRegions() {
  const regions = document.querySelectorAll("[data-redraws]");
  const answer = regions.length && (await ask(location.href).catch(() => null));
  if (answer?.ok) regions.forEach((region) => redraw(region, answer.content.getElementById(region.id)));
}

document.addEventListener("played", redrawRegions);
document.addEventListener("stale", async ({ detail: { source, message } }) => {
  await redrawRegions();
  if (!message.isConnected && source.isConnected) say(source, message);
});

// The answer to a form that only asks may land below the fold.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.matches("form[hx-get] > .said")) event.target.scrollIntoView({ block: "nearest" });
});
