// Reloads a page that is unavailable for now, such as a deleted table's, once it can be opened.
setInterval(async () => {
  const answer = document.hidden ? null : await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.ok) location.reload();
}, 2000);
