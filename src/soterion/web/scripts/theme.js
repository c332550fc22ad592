// Light or dark: as last chosen, or else as the system is. Not a module, so that it runs before the page is drawn.
{
  const root = document.documentElement;
  const night = matchMedia("(prefers-color-scheme: dark)");
  const show = () => (root.dataset.theme = localStorage.theme ?? (night.matches ? "dark" : "light"));
  show();
  night.addEventListener("change", show);
  document.addEventListener("click", ({ target }) => {
    if (target.id !== "theme") return;
    localStorage.theme = root.dataset.theme === "dark" ? "light" : "dark";
    show();
  });
}
