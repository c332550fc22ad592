// Dialogs, one-tap buttons and the dice keypad. The server decides everything; this only carries taps to it.
const dialog = document.getElementById("dialog");
const toast = document.getElementById("toast");
const base = document.querySelector("[data-base]")?.dataset.base ?? "/";
const OFFLINE = "No connection to the table. Nothing is lost: try again when it is back.";

const csrf = () => document.cookie.match(/soterion-csrf=([^;]+)/)?.[1] ?? "";
// crypto.randomUUID is missing on plain HTTP, which is how phones reach a laptop.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function notice(text) {
  return Object.assign(document.createElement("p"), { className: "refusal", textContent: text });
}

let toastTimer;
function showToast(...nodes) {
  toast.replaceChildren(...nodes);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 7000);
}

function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

// Replace a region, keeping what is unfolded and where the keyboard is.
function redraw(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const unfolded = [...region.querySelectorAll("details[id][open]")].map((details) => details.id);
  region.replaceChildren(...fresh.childNodes);
  unfolded.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  htmx.process(region);
  if (focused) (document.getElementById(focused.id) ?? region.querySelector("[data-first]"))?.focus({ preventScroll: true });
}

async function ask(address, options = {}) {
  const headers = { "HX-Request": "true", "X-CSRFToken": csrf() };
  const response = await fetch(address, { headers, signal: AbortSignal.timeout(15000), ...options });
  return { ok: response.ok, status: response.status, content: parse(await response.text()) };
}

function complain(answer) {
  const message = answer?.content ?? notice(OFFLINE);
  const beside = dialog.open && dialog.querySelector(".said");
  if (beside) beside.replaceChildren(message);
  else showToast(message);
}

async function openDialog(address, { reshaping = false } = {}) {
  const answer = await ask(base + address).catch(() => null);
  if (!answer?.ok) return complain(answer);
  if (!reshaping) dialog.replaceChildren();
  redraw(dialog, answer.content);
  if (!dialog.open) dialog.showModal();
  toast.replaceChildren();
  if (!reshaping) (dialog.querySelector("[autofocus]") ?? dialog.querySelector("[data-close]")).focus();
}

// An action keeps its id until the server has answered, so that sending it again cannot apply it twice.
const unanswered = new Map();
async function oneTap(fields, source) {
  if (!unanswered.has(fields)) unanswered.set(fields, newId());
  const body = new URLSearchParams(`${fields}&id=${unanswered.get(fields)}`);
  const answer = await ask(`${base}act`, { method: "POST", body }).catch(() => null);
  if (answer) unanswered.delete(fields);
  if (answer?.ok) return (source.isConnected ? source : document.body).dispatchEvent(new Event("played", { bubbles: true }));
  answer?.content.querySelector("[name=force]")?.setAttribute("data-act", `${fields}&force=true`);
  complain(answer);
}

function tapDie(form, face) {
  const field = form.elements.dice;
  const faces = field.value.split(",").filter(Boolean);
  if (face === "back") faces.pop();
  else faces.push(face);
  field.value = faces.join(",");
  form.elements.roll_rest.value = "";
  form.querySelector(".primary").textContent = faces.length ? "Roll the rest" : "Roll";
  const shown = faces.map((each) => Object.assign(document.createElement("i"), { textContent: each }));
  form.querySelector("output.faces").replaceChildren(...shown);
  form.querySelector("[data-face=back]").hidden = !faces.length;
  form.querySelector(".said").replaceChildren();
  if (face !== "back") form.requestSubmit();
}

// The server names the next die, which under some rulings is no d8.
function fitKeypad(form) {
  const sides = Math.min(Number(form.querySelector("[data-sides]")?.dataset.sides), 100);
  const keys = form.querySelector(".keys");
  if (!sides || !keys || keys.children.length === sides) return;
  keys.replaceChildren(...Array.from({ length: sides }, (_, at) => {
    const key = Object.assign(keys.firstChild.cloneNode(), { textContent: at + 1 });
    key.dataset.face = at + 1;
    return key;
  }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { open, act, face, close } = button?.dataset ?? {};
  if (face) return tapDie(button.form, face);
  if (event.detail > 1 && (act || button?.form?.matches("[data-once]"))) return event.preventDefault();
  if (act) {
    event.preventDefault();
    toast.replaceChildren();
    oneTap(act, button);
  } else if (open) openDialog(open);
  else if (close !== undefined) dialog.close();
  else if (button?.matches(".primary") && button.form?.elements.dice) {
    button.form.elements.roll_rest.value = "true";
  }
});

dialog.addEventListener("keydown", (event) => {
  const key = /^\d$/.test(event.key) && !event.target.matches("input, textarea, select");
  if (key) dialog.querySelector(`[data-face="${event.key}"]`)?.click();
});

dialog.addEventListener("change", ({ target }) => {
  if (target.matches("[data-reshapes]")) {
    openDialog(`form?${new URLSearchParams(new FormData(target.form))}`, { reshaping: true });
  }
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

document.addEventListener("htmx:afterSwap", ({ target }) => target.closest("form") && fitKeypad(target.closest("form")));

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => target.querySelector(".said")?.replaceChildren(notice(OFFLINE)));
}

document.addEventListener("played", ({ target }) => {
  if (target.dataset?.once && !dialog.contains(target)) target.dataset.once = "";
  target.querySelector?.(":scope:is(form) .said")?.replaceChildren();
  // Only the dialog's own success closes it: another answer may arrive while the next dialog is already open.
  if (dialog.contains(target)) dialog.close();
});

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
document.getElementById("theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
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

// Choosing a creature names the foes after it.
dialog.addEventListener("change", ({ target }) => {
  if (target.dataset.names) target.form.elements["characters.0.name"].value = target.dataset.names;
});
