// The line under the log. What was typed stays until the table has taken it.
import { keepTyping } from "../../scripts/typing.js";

const form = document.getElementById("chat");
const { text } = form.elements;

// On the window, so that forms.js has compared the form with what it sent before the line is emptied.
addEventListener("played", ({ detail }) => {
  if (detail?.source !== form) return;
  const [, sent] = detail.request.fields.find(([name]) => name === "text");
  if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
  keepTyping(form, text);
  form.querySelector(".said").replaceChildren();
});

text.addEventListener("input", () => form.querySelector(".said .refusal")?.remove());
