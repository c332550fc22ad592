// The keypad on which the faces of real dice are entered.
import { clone, find } from "./elements.js";
import { dialog } from "./dialog.js";
import { submit } from "./forms.js";
import { NOT_YET } from "./sending.js";

const sending = new WeakSet();

/**
 * Dice can be tapped faster than the server answers. Those tapped meanwhile go with the next request.
 * @param {HTMLFormElement} form
 */
async function sendDice(form) {
  if (sending.has(form)) return;
  sending.add(form);
  const state = () => `${form.elements.dice.value} ${form.elements.roll_rest.value}`;
  let sent;
  let answer;
  do {
    sent = state();
    answer = await submit(form);
  } while (answer?.status === NOT_YET && state() !== sent && form.elements.dice.value);
  sending.delete(form);
}

/** @param {HTMLFormElement} form */
const readFaces = (form) => form.elements.dice.value.split(",").filter(Boolean);

/** @param {HTMLFormElement} form @param {string[]} faces */
function showDice(form, faces) {
  form.elements.dice.value = faces.join(",");
  const button = find(".primary", form);
  const { plain = "", rolling = "" } = button.dataset;
  button.textContent = faces.length ? "Roll the rest" : find(".keypad", form).hidden ? plain : rolling;
  const shown = faces.map((each) => Object.assign(document.createElement("i"), { textContent: each }));
  find("output.faces", form).replaceChildren(...shown);
  find("[data-face=back]", form).hidden = !faces.length;
}

/** @param {HTMLFormElement} form @param {string} face */
function tapDie(form, face) {
  showDice(form, face === "back" ? readFaces(form).slice(0, -1) : [...readFaces(form), face]);
  form.elements.roll_rest.value = "";
  form.querySelector(".said")?.replaceChildren();
  if (face !== "back") sendDice(form);
}

/** Show one key for each side of the next die, which under some rulings is not a d8. @param {HTMLElement} form */
function fitKeypad(form) {
  const next = form.querySelector(".said [data-sides]") ?? form.querySelector("[data-sides]");
  const sides = Math.min(Number(next?.dataset.sides), 100);
  const keys = form.querySelector(".keys");
  if (!sides || !keys || keys.children.length === sides) return;
  keys.replaceChildren(...Array.from({ length: sides }, (_, at) => {
    const key = clone(find("*", keys));
    key.textContent = key.dataset.face = String(at + 1);
    return key;
  }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const rest = button?.form?.elements.roll_rest;
  if (button?.form && button.dataset.face) tapDie(button.form, button.dataset.face);
  else if (rest && button.matches(".primary")) rest.value = "true";
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, input:not([type=checkbox], [type=radio])");
  if (!dialog.open || typing || !/^\d$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  const within = event.target.closest("form") ?? dialog;
  const key = within.querySelector(`.keypad:not([hidden]) [data-face="${event.key}"]`);
  if (!key) return;
  event.preventDefault(); // A list would jump to an entry that starts with the digit.
  key.click();
});

// The preview carries the form's new title, and says whether dice are needed.
dialog.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (!target.matches(".preview")) return;
  const form = target.closest("form");
  const coming = target.querySelector("[data-title]")?.dataset;
  if (!coming || !form) return;
  const rolls = "rolls" in coming;
  const { heading } = target.dataset;
  if (heading) find("#dialog-title", dialog).textContent = coming.title || heading;
  find(".keypad", form).hidden = !rolls;
  showDice(form, rolls ? readFaces(form) : []);
  fitKeypad(form);
});

dialog.addEventListener("drawn", () => dialog.querySelectorAll("form").forEach(fitKeypad));
document.addEventListener("answered", ({ target }) => fitKeypad(target));
