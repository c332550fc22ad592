// Asks before a page is left while a form marked data-guarded holds changes that were not sent.
import { find } from "../../scripts/elements.js";

let unsaved = false;

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-guarded]")) return;
  unsaved = true;
  find("[data-saved]", form).textContent = "Not saved yet.";
});

// Saving leads to the page again.
document.addEventListener("leaving", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
