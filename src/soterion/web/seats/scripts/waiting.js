// A page that is shut for now, as at a deleted table, returns by itself once it can be opened.
setInterval(async () => {
  const answer = !document.hidden && (await fetch(location.href, { method: "HEAD" }).catch(() => null));
  if (answer?.ok) location.reload();
}, 2000);
