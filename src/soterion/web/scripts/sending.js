// The one path for everything that changes something: one-tap buttons, forms, dice and the builder.
//
// A source is the form or one-tap button that sends. It hears `played` when its request was applied, and `stale` when
// it was refused because what it showed has changed.
import { markWaiting } from "./busy.js";
import { deliver, leftUnanswered } from "./delivery.js";
import { clearToast, notice, pinToast } from "./toast.js";
import { dropTyping, keyOf } from "./typing.js";

export const NOT_YET = 202; // The action wants another die.
const LOST = "No answer from the table. Finding out whether that went through…";
const EARLIER_LOST = "Your earlier action did not go through, and changed nothing.";
const sending = new WeakSet();
const refused = new WeakMap();
let inDoubt = 0;
let leaving = false;

// Beside the source, or floating once that is out of sight.
export function say(source, message) {
  const holder = source.closest("form") ?? source.closest("dialog");
  const beside = holder?.getClientRects().length && holder.querySelector(".said");
  if (beside) beside.replaceChildren(message);
  else {
    clearToast();
    pinToast(message);
  }
}

function announce(source, name, detail) {
  (source.isConnected ? source : document.body).dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
}

export function wentThrough(answer) {
  const told = decodeURIComponent(answer.headers.get("Soterion-Told") ?? "");
  return told ? `That went through: ${told}` : "That went through.";
}

// A dialog that was opened meanwhile, perhaps to try again, covers the toast.
function tellOpenDialog(answer, source) {
  const open = document.querySelector("dialog[open]");
  if (!open || open.contains(source)) return;
  const news = answer.ok ? wentThrough(answer).replace("That", "Your earlier action") : EARLIER_LOST;
  open.querySelector(".said")?.replaceChildren(notice(news, "warning"));
}

function follow(answer) {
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

function showRefusal(source, request, answer) {
  const overrule = answer.content.querySelector("[data-overrule]");
  if (overrule) refused.set(overrule, { source, request });
  const message = answer.content.querySelector(".refusal") ?? notice(answer.content.textContent);
  say(source, message);
  if (answer.headers.get("HX-Trigger") === "stale") announce(source, "stale", { source, message });
}

// The source and request that an "Overrule" button stands under.
export const refusedAbove = (button) => refused.get(button);

// Sends a request, `{ address, fields }`, and shows a refusal. Gives the answer, or null if it was not sent: a source
// sends one request at a time, and nothing is sent while the fate of another is unknown.
export async function send(source, request, { button, lost = LOST } = {}) {
  if (sending.has(source) || leaving) return null;
  if (inDoubt) {
    say(source, notice("Not sent: still finding out whether the last one went through.", "warning"));
    return null;
  }
  sending.add(source);
  const done = markWaiting(button);
  const typing = keyOf(source);
  const answer = await deliver(request.address, request.fields, typing, () => {
    inDoubt++;
    say(source, notice(lost, "warning"));
  });
  done();
  sending.delete(source);
  if (answer.late) {
    inDoubt--;
    clearToast();
    tellOpenDialog(answer, source);
  }
  if (typing && answer.ok && answer.status !== NOT_YET) dropTyping(typing, request.fields);
  if (answer.ok) follow(answer);
  else showRefusal(source, request, answer);
  if (answer.headers.get("HX-Trigger") === "played") announce(source, "played", { source, request, answer });
  return answer;
}

for (const { page, typing, answer: coming } of leftUnanswered()) {
  inDoubt++;
  coming.then((answer) => {
    inDoubt--;
    tellOpenDialog(answer, document.body);
    if (!answer.ok) return pinToast(notice(EARLIER_LOST));
    pinToast(notice(wentThrough(answer), "done"));
    if (typing) dropTyping(typing);
    if (page === location.pathname) follow(answer);
    if (answer.headers.get("HX-Trigger") === "played") announce(document.body, "played");
  });
}
