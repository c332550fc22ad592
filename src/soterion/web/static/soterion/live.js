// Keeps the page up with the table. Forms live outside the regions that are redrawn, so typing is never wiped.
const log = document.getElementById("log");
let fetching = false;
let stale = false;

async function catchUp() {
  stale = true;
  if (fetching) return;
  fetching = true;
  try {
    while (stale) {
      stale = false;
      const { content } = await ask(`${base}live?after=${log.dataset.last}`);
      redraw(document.getElementById("board"), content.getElementById("board"));
      addEntries(content.getElementById("log"));
    }
  } finally {
    fetching = false;
  }
}

function addEntries(fresh) {
  log.dataset.last = fresh.dataset.last;
  log.prepend(...fresh.children);
  htmx.process(log);
  for (const undo of log.querySelectorAll("[data-undoes]")) {
    log.querySelector(`[data-number="${undo.dataset.undoes}"]`)?.classList.add("undone");
  }
}

document.addEventListener("played", catchUp);
