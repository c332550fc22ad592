// Clears the Narrator's own price after the purchase that it was for.
import "../../scripts/enter.js";
// forms.js must handle the purchase first, or it would take the cleared field for an unsent edit.
import "../../scripts/forms.js";

const form = document.querySelector("form#armor");

document.addEventListener("played", ({ detail }) => {
  const price = form?.elements.price;
  if (price && detail?.source === form && price.value === new Map(detail.request.fields).get("price")) price.value = "";
});
