// The keypad on which the faces of real dice are entered.
import { clone, create, find, on } from "./elements.js";
import { dialog } from "./dialog.js";
import { submit } from "./forms.js";
import { NOT_YET } from "./sending.js";

const sending = new WeakSet();

/** Send the dice, and then any that were tapped before the answer came. @param {HTMLFormElement} form */
async function sendDice(form) {
  if (sending.has(form)) return;
  sending.add(form);
  const readState = () => `${form.elements.dice.value} ${form.elements.roll_rest.value}`;
  let sent;
  let answer;
  do {
    sent = readState();
    answer = await submit(form);
  } while (answer?.status === NOT_YET && readState() !== sent && form.elements.dice.value);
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
  find("output.faces", form).replaceChildren(...faces.map((textContent) => create("i", { textContent })));
  find("[data-face=back]", form).hidden = !faces.length;
  find(".first-dice", form).hidden = faces.length > 0;
  find(".next-die", form).hidden = !faces.length;
}

/** Say above the keys which die the server has asked for. @param {HTMLElement} form */
function showNextDie(form) {
  form.querySelector(".next-die")?.replaceChildren(form.querySelector(".said .wanted")?.textContent ?? "");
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

on("click", "button", ({ form, classList, dataset: { face } }) => {
  if (!form?.elements.roll_rest) return;
  if (face) {
    showDice(form, face === "back" ? readFaces(form).slice(0, -1) : [...readFaces(form), face]);
    form.elements.roll_rest.value = "";
    form.querySelector(".said")?.replaceChildren();
    showNextDie(form);
    if (face !== "back") sendDice(form);
  } else if (classList.contains("primary")) form.elements.roll_rest.value = "true";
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
  const news = target.querySelector("template[data-title]");
  if (!(news instanceof HTMLTemplateElement) || !form) return;
  const coming = news.dataset;
  const rolls = "rolls" in coming;
  const { heading } = target.dataset;
  if (heading) find("#dialog-title", dialog).textContent = coming.title || heading;
  find(".keypad", form).hidden = !rolls;
  find(".first-dice", form).textContent = news.content.textContent;
  showDice(form, rolls ? readFaces(form) : []);
  fitKeypad(form);
});

dialog.addEventListener("drawn", () => dialog.querySelectorAll("form").forEach(fitKeypad));
document.addEventListener("answered", ({ target }) => {
  fitKeypad(target);
  showNextDie(target);
});
