// The chat line under the log. What was typed stays until the server has accepted it.
import { find } from "../../scripts/elements.js";
import { saveDraft } from "../../scripts/drafts.js";

const form = find("form#chat");
const { text } = form.elements;

// On the window, so that forms.js has compared the form with what it sent before the line is emptied.
addEventListener("played", ({ detail }) => {
  if (detail?.source !== form) return;
  const sent = String(new Map(detail.request.fields).get("text"));
  if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
  saveDraft(form, text);
  find(".said", form).replaceChildren();
});

text.addEventListener("input", () => form.querySelector(".said .refusal")?.remove());
