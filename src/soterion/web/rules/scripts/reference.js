// Searches for what was typed before the page's scripts had run, or was put back by the browser.
import { find } from "../../scripts/elements.js";

const form = find("form[role=search]");

/** @param {HTMLInputElement} field */
const isChanged = (field) => field.value !== field.defaultValue || field.checked !== field.defaultChecked;

addEventListener("pageshow", () => {
  if ([...form.querySelectorAll("input")].some(isChanged)) form.dispatchEvent(new Event("input"));
}, { once: true });
