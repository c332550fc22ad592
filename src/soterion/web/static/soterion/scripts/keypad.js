// Tapping in real dice.
import { dialog } from "./dialog.js";
import { submit } from "./forms.js";

const NOT_YET = 202;
const sending = new WeakSet();

// Dice can be tapped faster than the server answers. Those tapped meanwhile go with the next request.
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
  if (face !== "back") sendDice(form);
}

// The server names the next die, which under some rulings is no d8.
function fitKeypad(form) {
  const sides = Math.min(Number(form.querySelector("[data-sides]")?.dataset.sides), 100);
  const keys = form.querySelector(".keys");
  if (!sides || !keys || keys.children.length === sides) return;
  keys.replaceChildren(...Array.from({ length: sides }, (_, at) => {
    const key = Object.assign(keys.firstElementChild.cloneNode(), { textContent: at + 1 });
    key.dataset.face = at + 1;
    return key;
  }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.face) tapDie(button.form, button.dataset.face);
  else if (button?.matches(".primary") && button.form?.elements.dice) button.form.elements.roll_rest.value = "true";
});

dialog.addEventListener("keydown", (event) => {
  const key = /^\d$/.test(event.key) && !event.target.matches("input, textarea, select");
  if (key) dialog.querySelector(`[data-face="${event.key}"]`)?.click();
});

document.addEventListener("answered", ({ target }) => fitKeypad(target));
