// Messages that float over the page.
const toast = document.getElementById("toast");
let timer;

export function notice(text) {
  return Object.assign(document.createElement("p"), { className: "refusal", textContent: text });
}

export function showToast(...nodes) {
  toast.replaceChildren(...nodes);
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), 7000);
}

export function clearToast() {
  toast.replaceChildren();
}
