// Putting new parts into a live page, without disturbing whoever is using it.
import { parse } from "./regions.js";
import { ask } from "./requests.js";

const ACTS = ["data-act", "data-open", "href", "name", "aria-label"];

// What an element is known by from one drawing to the next: its id, or else its fragment and what it does.
function identity(element) {
  const does = [...ACTS.map((name) => element.getAttribute(name)), element.matches("button") && element.value];
  const summary = element.closest("details")?.querySelector("summary")?.textContent;
  const fragment = element.closest("[data-key], [data-refetch]");
  return element.id || [fragment?.dataset.key ?? fragment?.id, element.tagName, summary, ...does].join("|");
}

function isEdited(field) {
  if (field.matches("select")) {
    const drawn = [...field.options].findIndex((each) => each.defaultSelected);
    return field.selectedIndex !== Math.max(drawn, 0); // With none marked, the first is chosen.
  }
  return field.value !== field.defaultValue || field.checked !== field.defaultChecked;
}

const within = (elements, selector) => elements.flatMap((each) => [...each.querySelectorAll(selector)]);

// Replaces elements, keeping what is typed, what is unfolded and where the keyboard is.
function undisturbed(old, replace) {
  const focused = old.some((each) => each.contains(document.activeElement)) && document.activeElement;
  const focus = focused && { is: identity(focused), from: focused.selectionStart, to: focused.selectionEnd };
  const unfolded = new Set(within(old, "details[open]").map(identity));
  const edited = new Map(within(old, "input, select, textarea").filter(isEdited).map((each) => [identity(each), each]));
  const fresh = replace();
  for (const details of within(fresh, "details")) details.open ||= unfolded.has(identity(details));
  for (const field of within(fresh, "input, select, textarea")) {
    const was = edited.get(identity(field));
    if (was?.matches("input, textarea")) field.replaceWith(was);
    else if (was && [...field.options].some((each) => each.value === was.value)) field.value = was.value;
  }
  fresh.forEach((each) => htmx.process(each));
  if (!focus) return;
  const heir = within(fresh, focused.tagName).find((each) => identity(each) === focus.is);
  heir?.focus({ preventScroll: true });
  if (typeof focus.from === "number") heir?.setSelectionRange(focus.from, focus.to);
}

export function drawFragments(fragments) {
  const old = new Map([...document.querySelectorAll("[data-key]")].map((each) => [each.dataset.key, each]));
  const fresh = new Map(Object.entries(fragments).map(([key, html]) => [key, parse(html).firstElementChild]));
  const leaving = [...fresh.keys()].flatMap((key) => old.get(key) ?? []);
  undisturbed(leaving, () => {
    const slots = within([...fresh.values()], "template[data-key]");
    for (const [key, element] of fresh) old.get(key)?.replaceWith(element);
    for (const slot of slots) slot.replaceWith(fresh.get(slot.dataset.key) ?? old.get(slot.dataset.key) ?? slot);
    return [...fresh.values()].filter((each) => each.isConnected);
  });
}

// Fetches the page again, and gives a function that redraws its data-refetch regions and then fires "refetched".
// A region whose attribute has a value is redrawn only when that value differs.
export async function refetchRegions() {
  const answer = document.querySelector("[data-refetch]") && (await ask(location.href));
  if (answer && !answer.ok) throw new Error(answer.status);
  return () => {
    for (const region of document.querySelectorAll("[data-refetch]")) {
      const fresh = answer.content.getElementById(region.id);
      const drawnFor = fresh?.dataset.refetch;
      if (!fresh || (drawnFor ? drawnFor === region.dataset.refetch : fresh.innerHTML === region.innerHTML)) continue;
      region.dataset.refetch = drawnFor;
      undisturbed([region], () => {
        region.replaceChildren(...fresh.childNodes);
        return [region];
      });
    }
    document.dispatchEvent(new Event("refetched"));
  };
}
