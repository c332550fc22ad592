// Inside `data-enter`, the Enter key in a field never sends the form. It presses the button with that id, if one is
// given, or else counts as leaving the field.
document.addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  const within = key === "Enter" && !isComposing && target.matches("input, select") && target.closest("[data-enter]");
  if (!within) return;
  event.preventDefault();
  if (within.dataset.enter) document.getElementById(within.dataset.enter)?.click();
  else target.dispatchEvent(new Event("change", { bubbles: true }));
});
