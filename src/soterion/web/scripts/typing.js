// Keeps what is typed in a form on this device until the table has taken it. It is put back when the form is next
// drawn: after Escape, a reload, or a visit to another page.
//
// This covers every form that posts, and any other marked data-keeps. That attribute can also say:
//   "nothing"  The form keeps its own drafts, or must start empty.
//   "rows"     The form's rows can change, so its script hears `restored` and draws them from `detail.fields`.
//   "ticks"    Its ticks stay as they are after sending, and it is filled in with no notice.
import { forget, keep, kept, recall } from "./storage.js";

const PREFIX = "typing ";
const REMEMBERED = 30 * 24 * 3600 * 1000;
const NOT_KEPT = "[type=hidden], [type=file], [type=password], button, output, fieldset";
const TICK = "[type=checkbox], [type=radio]";
const REFILLED = "refilled";
const drafts = new Map(); // By key: { time, fields, edits }. An edit is { was, now, typed, stays }, by a field's name.

const spelt = (values) => JSON.stringify(values.map((text) => text.replaceAll("\r\n", "\n")));
const same = (one, other) => spelt(one) === spelt(other);
const named = (form, name) => [...form.elements].filter((each) => each.name === name && !each.matches(NOT_KEPT));
const texts = (form) => [...new FormData(form)].filter(([, value]) => typeof value === "string");

// A dialog's form is known by the dialog's address, and a page's by its hidden fields.
export function keyOf(form) {
  if (!form?.matches("form[method=post], form[data-keeps]") || form.dataset.keeps === "nothing") return null;
  const dialog = form.closest("dialog");
  const hidden = [...form.querySelectorAll(":scope > [type=hidden]:not([name^=shown], [name^=csrf])")];
  const onThePage = [location.pathname, form.getAttribute("action"), ...hidden.map(({ value }) => value)];
  const place = dialog ? [dialog.dataset.address, [...dialog.querySelectorAll("form")].indexOf(form)] : onThePage;
  return PREFIX + [document.body.dataset.seat, ...place].join(" ");
}

function values(form, name) {
  return named(form, name).flatMap((field) => (field.matches(TICK) && !field.checked ? [] : field.value));
}

function drawnValues(form, name) {
  return named(form, name).flatMap((field) => {
    if (field.matches(TICK)) return field.defaultChecked ? field.value : [];
    if (!field.options) return field.defaultValue;
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  });
}

function fill(form, name, wanted) {
  named(form, name).forEach((field, at) => {
    if (field.matches(TICK)) field.checked = wanted.includes(field.value);
    else if (!field.options || [...field.options].some(({ value }) => value === wanted[at])) {
      field.value = wanted[at] ?? "";
    }
  });
}

// A dialog in which nothing but choices were made was closed to cancel them.
function store(key, draft, inDialog) {
  const worthKeeping = Object.values(draft.edits).some(({ typed }) => typed || !inDialog) || draft.reshaped;
  drafts.set(key, draft);
  // The tab's own copy is read first, so another tab on the same page cannot untick "In secret" here.
  for (const where of ["sessionStorage", "localStorage"]) {
    if (worthKeeping) keep(key, draft, where);
    else forget(key, where);
  }
}

const stored = (key) => recall(key, "sessionStorage") ?? recall(key);

// Notes the form as it now stands. `field` was just edited; with none, a row was added, removed or moved.
export function keepTyping(form, field) {
  const key = keyOf(form);
  if (!key) return;
  const { edits = {}, reshaped = false } = drafts.get(key) ?? {};
  if (field) {
    const stays = form.dataset.keeps === "ticks" && field.matches(TICK);
    edits[field.name] ??= { was: drawnValues(form, field.name), stays };
    edits[field.name].typed ||= !field.matches(`select, ${TICK}`);
  }
  for (const [name, edit] of Object.entries(edits).filter(([name]) => named(form, name).length)) {
    edit.now = values(form, name);
    if (same(edit.now, edit.was) && same(edit.now, drawnValues(form, name))) delete edits[name];
  }
  const slot = form.elements["shown.slot"]?.value;
  const draft = { key, time: Date.now(), slot, edits, fields: texts(form), reshaped: reshaped || !field };
  store(key, draft, Boolean(form.closest("dialog")));
}

// Forgets what a request carried, once the table has taken it. What was typed after it left is kept.
export function dropTyping(key, sent) {
  const draft = drafts.get(key) ?? stored(key);
  if (!draft) return;
  const left = ([name, { now, stays }]) => {
    const carried = sent?.filter(([field]) => field === name).map(([, value]) => value);
    return stays || (carried && !same(carried, now));
  };
  const edits = Object.fromEntries(Object.entries(draft.edits).filter(left));
  const form = [...document.forms].find((each) => keyOf(each) === key);
  // With no `sent`, an earlier page made the request, and this one has already put the typing back.
  for (const name of form && !sent ? Object.keys(draft.edits) : []) {
    if (!edits[name]) fill(form, name, drawnValues(form, name));
  }
  if (form?.previousElementSibling?.matches(".restored")) form.previousElementSibling.remove();
  store(key, { ...draft, edits, reshaped: false }, false);
}

// Puts this form's edits into a new drawing of it.
export function refill(form) {
  const edits = Object.entries(drafts.get(keyOf(form))?.edits ?? {});
  for (const [name, { now }] of edits) fill(form, name, now);
  for (const [name] of edits) {
    const field = named(form, name).find(({ value }) => value) ?? named(form, name)[0];
    field?.closest("details")?.setAttribute("open", "");
    field?.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: REFILLED }));
  }
}

// Someone else may have changed a field since it was typed in, and saving would replace that.
function changedElsewhere(form, edits) {
  return Object.entries(edits).flatMap(([name, { was, now }]) => {
    const [field] = named(form, name);
    const drawn = drawnValues(form, name);
    if (!field || field.matches(TICK) || same(drawn, was) || same(drawn, now)) return [];
    const label = field.getAttribute("aria-label") ?? field.labels[0]?.textContent.trim() ?? "A field";
    const text = [...(field.options ?? [])].find(({ value }) => value === drawn[0])?.text ?? drawn.join("");
    return `${label} has changed since, to: ${text.trim() || "nothing"}`;
  });
}

function showNotice(form, key, news) {
  const notice = document.getElementById("restored-notice").content.firstElementChild.cloneNode(true);
  notice.append(...news.map((textContent) => Object.assign(document.createElement("small"), { textContent })));
  notice.querySelector("button").addEventListener("click", () => {
    store(key, { edits: {} });
    if (notice.closest("dialog")) notice.dispatchEvent(new Event("discarded", { bubbles: true }));
    else {
      document.dispatchEvent(new Event("leaving"));
      location.reload();
    }
  });
  form.before(notice);
}

// Puts back what was typed in a form that has just been drawn for the first time. A move's is for one slot only.
export function restoreTyping(form) {
  const key = keyOf(form);
  const draft = key && stored(key);
  drafts.delete(key);
  if (!draft || draft.slot !== form.elements["shown.slot"]?.value) return;
  drafts.set(key, draft);
  const { keeps } = form.dataset;
  if (keeps !== "ticks") showNotice(form, key, keeps === "rows" ? [] : changedElsewhere(form, draft.edits));
  if (keeps !== "rows") refill(form);
  form.dispatchEvent(new CustomEvent("restored", { bubbles: true, detail: draft }));
}

document.addEventListener("input", ({ target, detail }) => {
  if (detail !== REFILLED && target.name && !target.matches(NOT_KEPT)) keepTyping(target.form, target);
});

// By then the page's other scripts are listening.
document.addEventListener("DOMContentLoaded", () => {
  for (const { key, time } of kept(PREFIX)) {
    if (Date.now() - time > REMEMBERED) forget(key);
  }
  [...document.forms].forEach(restoreTyping);
});
