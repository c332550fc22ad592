// The field for a length of time, and the buttons that fill in a usual one.
import { ensure, on } from "../../scripts/elements.js";

on("click", "button[data-span]", ({ form, dataset }) => {
  const { span } = ensure(form).elements;
  span.value = dataset.span ?? "";
  span.dispatchEvent(new Event("input", { bubbles: true }));
});

// What is typed replaces the usual length.
on("focusin", ".passing input[name=span]", (field) => field.select());
