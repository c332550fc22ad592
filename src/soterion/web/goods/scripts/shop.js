// The Narrator's own price is for one purchase.
import "../../scripts/enter.js";
import "../../scripts/forms.js"; // It must hear of the purchase first, or it would take the emptied field for unsent typing.

const form = document.getElementById("armor");

document.addEventListener("played", ({ detail }) => {
  const { price } = form.elements;
  if (price && detail?.source === form && price.value === new Map(detail.request.fields).get("price")) price.value = "";
});
