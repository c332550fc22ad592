// Replaces parts of a live page, keeping what is typed, what is unfolded and what has the focus.
import { find } from "./elements.js";
import { parse } from "./regions.js";
import { ask } from "./requests.js";

const FIELDS = "input, select, textarea";
const ACTS = ["data-act", "data-open", "href", "name", "aria-label"];

/** Identify an element across redraws: by its id, or else by its fragment and what it does. @param {Element} element */
function identify(element) {
  const does = [...ACTS.map((name) => element.getAttribute(name)), element.closest("button")?.value];
  const summary = element.closest("details")?.querySelector("summary")?.textContent;
  const fragment = element.closest("[data-key], [data-refetch]");
  return element.id || [fragment?.dataset.key ?? fragment?.id, element.tagName, summary, ...does].join("|");
}

/** @param {Field} field */
function isEdited(field) {
  if (field instanceof HTMLSelectElement) {
    const drawn = [...field.options].findIndex((each) => each.defaultSelected);
    return field.selectedIndex !== Math.max(drawn, 0); // With none marked, the first is chosen.
  }
  return field.value !== field.defaultValue || ("checked" in field && field.checked !== field.defaultChecked);
}

/** @template {string} S @param {Element[]} elements @param {S} selector */
const findAll = (elements, selector) => elements.flatMap((each) => [...each.querySelectorAll(selector)]);

/** Carry input from `old` to what `replace` returns. @param {Element[]} old @param {() => Element[]} replace */
function replaceKeepingInput(old, replace) {
  const focused = old.some((each) => each.contains(document.activeElement)) && document.activeElement;
  const text = focused ? focused.closest("input, textarea") : null;
  const focus = focused && { is: identify(focused), from: text?.selectionStart, to: text?.selectionEnd ?? null };
  const unfolded = new Set(findAll(old, "details[open]").map(identify));
  const edited = new Map(findAll(old, FIELDS).filter(isEdited).map((each) => [identify(each), each]));
  const fresh = replace();
  for (const details of findAll(fresh, "details")) details.open ||= unfolded.has(identify(details));
  for (const field of findAll(fresh, FIELDS)) {
    const was = edited.get(identify(field));
    if (!was) continue;
    if (!("options" in was)) field.replaceWith(was);
    else if ([...field.querySelectorAll("option")].some((each) => each.value === was.value)) field.value = was.value;
  }
  fresh.forEach((each) => htmx.process(each));
  if (!focus) return;
  const successor = findAll(fresh, focused.tagName).find((each) => identify(each) === focus.is);
  successor?.focus({ preventScroll: true });
  if (typeof focus.from === "number") successor?.closest("input, textarea")?.setSelectionRange(focus.from, focus.to);
}

/** @param {Record<string, string>} fragments */
export function drawFragments(fragments) {
  const old = new Map([...document.querySelectorAll("[data-key]")].map((each) => [each.dataset.key, each]));
  const fresh = new Map(Object.entries(fragments).map(([key, html]) => [key, find("*", parse(html))]));
  const leaving = [...fresh.keys()].flatMap((key) => old.get(key) ?? []);
  replaceKeepingInput(leaving, () => {
    const slots = findAll([...fresh.values()], "template[data-key]");
    for (const [key, element] of fresh) old.get(key)?.replaceWith(element);
    for (const slot of slots) slot.replaceWith(fresh.get(slot.dataset.key ?? "") ?? old.get(slot.dataset.key) ?? slot);
    return [...fresh.values()].filter((each) => each.isConnected);
  });
}

/** Fetch the page again, and return a function that redraws its data-refetch regions and fires "refetched". */
export async function refetchRegions() {
  const answer = document.querySelector("[data-refetch]") && (await ask(location.href));
  if (answer && !answer.ok) throw new Error(`The page answered with status ${answer.status}.`);
  return () => {
    for (const region of document.querySelectorAll("[data-refetch]")) {
      const fresh = answer?.content.getElementById(region.id);
      const drawnFor = fresh?.dataset.refetch; // If it has a value, only a new value needs a redraw.
      if (!fresh || (drawnFor ? drawnFor === region.dataset.refetch : fresh.innerHTML === region.innerHTML)) continue;
      region.dataset.refetch = drawnFor;
      replaceKeepingInput([region], () => {
        region.replaceChildren(...fresh.childNodes);
        return [region];
      });
    }
    document.dispatchEvent(new Event("refetched"));
  };
}
