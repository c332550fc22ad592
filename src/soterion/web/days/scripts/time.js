// The buttons that fill in a usual length of time.
import { ensure, on } from "../../scripts/elements.js";

on("click", "button[data-span]", ({ form, dataset }) => {
  const { span } = ensure(form).elements;
  span.value = dataset.span ?? "";
  span.dispatchEvent(new Event("input", { bubbles: true }));
});
