// Keeps a draft of each form on this device until the server has accepted it. It is put back when the form is next
// drawn: after Escape, a reload, or a visit to another page.
//
// This covers every form that posts, and any other marked data-keeps. That attribute can also say:
//   "nothing"  The form keeps its own drafts, or must start empty.
//   "rows"     The form's rows can change, so its script handles `restored` and draws them from `detail.fields`.
//   "ticks"    Its ticks stay as they are after sending, and it is filled in with no notice.
import { cloneTemplate, create, find } from "./elements.js";
import { forget, keep, recallAll, recall } from "./storage.js";

const PREFIX = "typing ";
const REMEMBERED = 30 * 24 * 3600 * 1000;
const NOT_KEPT = "[type=hidden], [type=file], [type=password], button, output, fieldset";
const TICK = "[type=checkbox], [type=radio]";
const REFILLED = "refilled";
/** @type {Map<string | null, Draft>} */
const drafts = new Map();

/** @param {unknown[]} values */
const normalize = (values) => JSON.stringify(values.map((text) => String(text).replaceAll("\r\n", "\n")));
/** @param {unknown[]} one @param {unknown[]} other */
const isSame = (one, other) => normalize(one) === normalize(other);
/** @param {Element} field @returns {field is HTMLInputElement & { type: "checkbox" | "radio" }} */
const isTick = (field) => field.matches(TICK);

/** @param {HTMLFormElement} form @param {string} name */
function findFields(form, name) {
  const fields = [...form.elements].flatMap((each) => each.closest("input, select, textarea") ?? []);
  return fields.filter((each) => each.name === name && !each.matches(NOT_KEPT));
}

/** Return a draft's key, from its dialog's address or else its hidden fields. @param {Element | null} form */
export function makeKey(form) {
  if (!(form instanceof HTMLFormElement)) return null;
  if (!form.matches("[method=post], [data-keeps]") || form.dataset.keeps === "nothing") return null;
  const dialog = form.closest("dialog");
  const hidden = [...form.querySelectorAll(":scope > input[type=hidden]:not([name^=shown]):not([name^=csrf])")];
  const onThePage = [location.pathname, form.getAttribute("action"), ...hidden.map(({ value }) => value)];
  const place = dialog ? [dialog.dataset.address, [...dialog.querySelectorAll("form")].indexOf(form)] : onThePage;
  return PREFIX + [document.body.dataset.seat, ...place].join(" ");
}

/** @param {HTMLFormElement} form @param {string} name */
function readValues(form, name) {
  return findFields(form, name).flatMap((field) => (isTick(field) && !field.checked ? [] : field.value));
}

/** @param {HTMLFormElement} form @param {string} name */
function readDefaults(form, name) {
  return findFields(form, name).flatMap((field) => {
    if (isTick(field)) return field.defaultChecked ? field.value : [];
    if (!("options" in field)) return field.defaultValue;
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  });
}

/** @param {HTMLFormElement} form @param {string} name @param {string[]} wanted */
function fill(form, name, wanted) {
  findFields(form, name).forEach((field, at) => {
    if (isTick(field)) field.checked = wanted.includes(field.value);
    else if (!("options" in field) || [...field.options].some(({ value }) => value === wanted[at])) {
      field.value = wanted[at] ?? "";
    }
  });
}

/** @param {string} key @param {Draft} draft @param {boolean} [inDialog] */
function store(key, draft, inDialog) {
  // Closing a dialog in which nothing was typed means Cancel.
  const worthKeeping = Object.values(draft.edits).some(({ typed }) => typed || !inDialog) || draft.reshaped;
  drafts.set(key, draft);
  // The tab's own copy is read first, so another tab on the same page cannot untick "In secret" here.
  for (const where of /** @type {const} */ (["sessionStorage", "localStorage"])) {
    if (worthKeeping) keep(key, draft, where);
    else forget(key, where);
  }
}

/** @param {string} key @returns {Draft | null} */
const load = (key) => recall(key, "sessionStorage") ?? recall(key);

/** Save an edit or, with no `field`, a change of rows. @param {HTMLFormElement | null} form @param {Field} [field] */
export function saveDraft(form, field) {
  const key = makeKey(form);
  if (!form || !key) return;
  const { edits = {}, reshaped = false } = drafts.get(key) ?? {};
  if (field) {
    const stays = form.dataset.keeps === "ticks" && field.matches(TICK);
    edits[field.name] ??= { was: readDefaults(form, field.name), now: [], stays };
    edits[field.name].typed ||= !field.matches(`select, ${TICK}`);
  }
  for (const [name, edit] of Object.entries(edits).filter(([name]) => findFields(form, name).length)) {
    edit.now = readValues(form, name);
    if (isSame(edit.now, edit.was) && isSame(edit.now, readDefaults(form, name))) delete edits[name];
  }
  const slot = form.elements["shown.slot"]?.value;
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  const draft = { key, time: Date.now(), slot, edits, fields, reshaped: reshaped || !field };
  store(key, draft, Boolean(form.closest("dialog")));
}

/** Forget what an accepted request carried, but not later typing. @param {string} key @param {Fields} [sent] */
export function dropDraft(key, sent) {
  const draft = drafts.get(key) ?? load(key);
  if (!draft) return;
  const edits = Object.fromEntries(Object.entries(draft.edits).filter(([name, { now, stays }]) => {
    const carried = sent?.filter(([field]) => field === name).map(([, value]) => value);
    return stays || (carried && !isSame(carried, now));
  }));
  const form = [...document.forms].find((each) => makeKey(each) === key);
  // With no `sent`, an earlier page made the request, and this one has already put the typing back.
  for (const name of form && !sent ? Object.keys(draft.edits) : []) {
    if (form && !edits[name]) fill(form, name, readDefaults(form, name));
  }
  if (form?.previousElementSibling?.matches(".restored")) form.previousElementSibling.remove();
  store(key, { ...draft, edits, reshaped: false }, false);
}

/** Put a form's edits back after it was redrawn. @param {HTMLFormElement | null} form */
export function refill(form) {
  if (!form) return;
  const edits = Object.entries(drafts.get(makeKey(form))?.edits ?? {});
  for (const [name, { now }] of edits) fill(form, name, now);
  for (const [name] of edits) {
    const field = findFields(form, name).find(({ value }) => value) ?? findFields(form, name)[0];
    field?.closest("details")?.setAttribute("open", "");
    field?.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: REFILLED }));
  }
}

/** List others' changes that saving would overwrite. @param {HTMLFormElement} form @param {Draft["edits"]} edits */
function listConflicts(form, edits) {
  return Object.entries(edits).flatMap(([name, { was, now }]) => {
    const [field] = findFields(form, name);
    const drawn = readDefaults(form, name);
    if (!field || field.matches(TICK) || isSame(drawn, was) || isSame(drawn, now)) return [];
    const label = field.getAttribute("aria-label") ?? field.labels?.[0]?.textContent.trim() ?? "A field";
    const text = [...field.querySelectorAll("option")].find(({ value }) => value === drawn[0])?.text ?? drawn.join("");
    return `${label} has changed since, to: ${text.trim() || "nothing"}`;
  });
}

/** @param {HTMLFormElement} form @param {string} key @param {string[]} news */
function showNotice(form, key, news) {
  const notice = cloneTemplate(find("template#restored-notice"));
  notice.append(...news.map((textContent) => create("small", { textContent })));
  find("button", notice).addEventListener("click", () => {
    store(key, { edits: {} });
    if (notice.closest("dialog")) notice.dispatchEvent(new Event("discarded", { bubbles: true }));
    else {
      document.dispatchEvent(new Event("leaving"));
      location.reload();
    }
  });
  form.before(notice);
}

/** Restore a newly drawn form's draft, unless its slot in the fight has passed. @param {HTMLFormElement} form */
export function restoreDraft(form) {
  const key = makeKey(form);
  const draft = key && load(key);
  drafts.delete(key);
  if (!draft || draft.slot !== form.elements["shown.slot"]?.value) return;
  drafts.set(key, draft);
  const { keeps } = form.dataset;
  if (keeps !== "ticks") showNotice(form, key, keeps === "rows" ? [] : listConflicts(form, draft.edits));
  if (keeps !== "rows") refill(form);
  form.dispatchEvent(new CustomEvent("restored", { bubbles: true, detail: draft }));
}

document.addEventListener("input", ({ target, detail }) => {
  if (detail !== REFILLED && target.name && !target.matches(NOT_KEPT)) saveDraft(target.form, target);
});

// By then the page's other scripts are listening.
document.addEventListener("DOMContentLoaded", () => {
  for (const { key, time } of recallAll(PREFIX)) {
    if (Date.now() - time > REMEMBERED) forget(key);
  }
  [...document.forms].forEach(restoreDraft);
});
