// The − and + beside a rank.
document.addEventListener("click", ({ target }) => {
  const step = Number(target.dataset.step);
  if (!step) return;
  const rank = target.parentElement.querySelector("input");
  rank.value = Math.max(0, (Number(rank.value) || 0) + step) || "";
  rank.dispatchEvent(new Event("input", { bubbles: true }));
});
