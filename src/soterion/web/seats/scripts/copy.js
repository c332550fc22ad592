// Copies a link. navigator.clipboard is missing on plain HTTP, so this copies a selection instead.
import { ensure, find, on } from "../../scripts/elements.js";
import { makeNotice, showToast } from "../../scripts/toast.js";

on("click", "button[data-copies]", (button) => {
  const link = find(`#${button.dataset.copies}`);
  const selection = ensure(getSelection());
  /** Without this, a chat would be handed the link's styles too. @param {ClipboardEvent} event */
  const copyPlainly = (event) => {
    event.clipboardData?.setData("text/plain", link.textContent);
    event.preventDefault();
  };
  selection.selectAllChildren(link);
  document.addEventListener("copy", copyPlainly);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", copyPlainly);
  if (!copied) return showToast(makeNotice("This browser would not copy it. The link is selected for you.", "warning"));
  selection.removeAllRanges();
  showToast(makeNotice("The link is copied.", "done"));
});
