// Sending forms and one-tap buttons.
import { OFFLINE, complain, dialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { ask, base, csrf } from "./requests.js";
import { clearToast, notice, showToast } from "./toast.js";

// crypto.randomUUID is missing on plain HTTP, which is how phones reach a laptop.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// An action keeps its id until the server has answered, so that sending it again cannot apply it twice.
const unanswered = new Map();
async function oneTap(fields, source) {
  if (!unanswered.has(fields)) unanswered.set(fields, newId());
  const body = new URLSearchParams(`${fields}&id=${unanswered.get(fields)}`);
  const answer = await ask(`${base}act`, { method: "POST", body }).catch(() => null);
  if (answer) unanswered.delete(fields);
  const origin = source.isConnected ? source : document.body;
  if (answer?.ok) return origin.dispatchEvent(new Event("played", { bubbles: true }));
  answer?.content.querySelector("[name=force]")?.setAttribute("data-act", `${fields}&force=true`);
  complain(answer);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { act, face } = button?.dataset ?? {};
  if (!face && event.detail > 1 && (act || button?.form?.matches("[data-once]"))) return event.preventDefault();
  if (!act) return;
  event.preventDefault();
  clearToast();
  oneTap(act, button);
});

// A form answers into its own .said, and sends one request at a time.
document.addEventListener("submit", ({ target }) => {
  if (target.matches("[hx-post]:not([hx-target])")) {
    target.setAttribute("hx-target", "find .said");
    target.setAttribute("hx-sync", "this:queue last");
  }
}, { capture: true });

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrf();
  if (detail.elt.matches("[data-once]")) detail.parameters.id = detail.elt.dataset.once ||= newId();
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => target.querySelector(".said")?.replaceChildren(notice(OFFLINE)));
}

document.addEventListener("played", ({ target }) => {
  if (target.dataset?.once && !dialog.contains(target)) target.dataset.once = "";
  target.querySelector?.(":scope:is(form) .said")?.replaceChildren();
  // Only the dialog's own success closes it: another answer may arrive while the next dialog is already open.
  if (dialog.contains(target)) dialog.close();
});

// A page that is not live redraws itself after its own changes.
document.addEventListener("played", async () => {
  const regions = document.querySelectorAll("[data-redraws]");
  const answer = regions.length && (await ask(location.href).catch(() => null));
  if (answer?.ok) regions.forEach((region) => redraw(region, answer.content.getElementById(region.id)));
});

document.addEventListener("played", ({ target }) => {
  const { saves, done } = target.dataset ?? {};
  if (saves) target.querySelector(".said").textContent = saves;
  if (done) showToast(Object.assign(notice(done), { className: "done" }));
});
