// A phone at a deleted table returns to it once it is brought back.
setInterval(async () => (await fetch(location.href).catch(() => null))?.ok && location.reload(), 3000);
