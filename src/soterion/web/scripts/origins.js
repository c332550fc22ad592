// Shows the rule behind a number. It has a dialog of its own, so that a form underneath stays as it is.
import { create, find, on } from "./elements.js";
import { fetchDialog } from "./dialog.js";

on("click", "button[data-rule]", async (button) => {
  const content = await fetchDialog(`rule?${button.dataset.rule}`, button);
  if (!content || document.getElementById("rule")) return;
  const sheet = create("dialog", { id: "rule" });
  sheet.setAttribute("aria-labelledby", "rule-title");
  sheet.append(content);
  find("header button", sheet).addEventListener("click", () => sheet.close());
  sheet.addEventListener("keydown", (event) => event.stopPropagation()); // A digit would reach the dice underneath.
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
});
