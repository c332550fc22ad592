// Sends every request that changes something: one-tap buttons, forms, dice and the builder.
//
// A source is the form or one-tap button that sends. It gets a `played` event when its request was applied, and a
// `stale` event when it was refused because what it showed has changed.
import { markWaiting } from "./busy.js";
import { deliver, resumeUnanswered } from "./delivery.js";
import { clearToast, makeNotice, pinToast } from "./toast.js";
import { dropDraft, makeKey } from "./drafts.js";

export const NOT_YET = 202; // The action wants another die.
const LOST = "No answer from the table. Finding out whether that went through…";
const EARLIER_LOST = "Your earlier action did not go through, and changed nothing.";
const sending = new WeakSet();
/** What each "Overrule" button sends again. @type {WeakMap<Element, { source: HTMLElement, request: Submission }>} */
export const refused = new WeakMap();
let inDoubt = 0;
let leaving = false;

/** Show a message beside its source, or else as a toast. @param {Element} source @param {Message} message */
export function say(source, message) {
  const holder = source.closest("form") ?? source.closest("dialog");
  const beside = holder?.getClientRects().length && holder.querySelector(".said");
  if (beside) beside.replaceChildren(message);
  else {
    clearToast();
    pinToast(message);
  }
}

/** @param {Element} source @param {string} name @param {object} [detail] */
function announce(source, name, detail) {
  (source.isConnected ? source : document.body).dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
}

/** @param {Answer} answer */
export function describeSuccess(answer) {
  const told = decodeURIComponent(answer.headers.get("Soterion-Told") ?? "");
  return told ? `That went through: ${told}` : "That went through.";
}

/** Report a late answer in the open dialog, which covers the toast. @param {Answer} answer @param {Element} source */
function tellOpenDialog(answer, source) {
  const open = document.querySelector("dialog[open]");
  if (!open || open.contains(source)) return;
  const news = answer.ok ? describeSuccess(answer).replace("That", "Your earlier action") : EARLIER_LOST;
  open.querySelector(".said")?.replaceChildren(makeNotice(news, "warning"));
}

/** @param {Answer} answer */
function followRedirect(answer) {
  const address = answer.headers.get("HX-Redirect");
  if (!address) return;
  leaving = true;
  document.dispatchEvent(new Event("leaving"));
  const done = markWaiting();
  const stay = () => {
    leaving = false;
    done();
  };
  // The Back button can bring this page back as it was left, and the next one may never arrive.
  addEventListener("pageshow", stay, { once: true });
  setTimeout(stay, 15000);
  location.assign(address);
}

/** @param {HTMLElement} source @param {Submission} request @param {Answer} answer */
function showRefusal(source, request, answer) {
  const overrule = answer.content.querySelector("[data-overrule]");
  if (overrule) refused.set(overrule, { source, request });
  const message = answer.content.querySelector(".refusal") ?? makeNotice(answer.content.textContent);
  say(source, message);
  if (answer.headers.get("HX-Trigger") === "stale") announce(source, "stale", { source, message });
}

/**
 * Send a request, and show any refusal. Return the answer, or null if nothing was sent: a source sends one request at a
 * time, and nothing is sent while the outcome of another is unknown.
 * @param {HTMLElement} source @param {Submission} request
 * @param {{ button?: HTMLElement | null, lost?: string }} options
 */
export async function send(source, request, { button, lost = LOST } = {}) {
  if (sending.has(source) || leaving) return null;
  if (inDoubt) {
    say(source, makeNotice("Not sent: still finding out whether the last one went through.", "warning"));
    return null;
  }
  sending.add(source);
  const done = markWaiting(button);
  const typing = makeKey(source);
  const answer = await deliver(request.address, request.fields, typing, () => {
    inDoubt++;
    say(source, makeNotice(lost, "warning"));
  });
  done();
  sending.delete(source);
  if (answer.late) {
    inDoubt--;
    clearToast();
    tellOpenDialog(answer, source);
  }
  if (typing && answer.ok && answer.status !== NOT_YET) dropDraft(typing, request.fields);
  if (answer.ok) followRedirect(answer);
  else showRefusal(source, request, answer);
  if (answer.headers.get("HX-Trigger") === "played") announce(source, "played", { source, request, answer });
  return answer;
}

for (const { page, typing, answer: coming } of resumeUnanswered()) {
  inDoubt++;
  coming.then((answer) => {
    inDoubt--;
    tellOpenDialog(answer, document.body);
    if (!answer.ok) return pinToast(makeNotice(EARLIER_LOST));
    pinToast(makeNotice(describeSuccess(answer), "done"));
    if (typing) dropDraft(typing);
    if (page === location.pathname) followRedirect(answer);
    if (answer.headers.get("HX-Trigger") === "played") announce(document.body, "played");
  });
}
