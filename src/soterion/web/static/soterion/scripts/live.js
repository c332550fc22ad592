// Keeps the page up with the table. Forms live outside the regions that are redrawn, so typing is never wiped.
import { dialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { ask, base } from "./requests.js";
import { showToast } from "./toast.js";

const desk = document.querySelector(".desk");
const board = document.getElementById("board");
const log = document.getElementById("log");
const offline = document.getElementById("offline");
const herald = document.getElementById("herald");
const SILENCE = 40000; // The server speaks at least every 15 seconds.

let fetching = false;
let stale = false;
let drawn = "";
let pressed = false;
let stream;
let watchdog;

async function catchUp() {
  stale = true;
  if (fetching) return;
  fetching = true;
  try {
    while (stale) {
      stale = false;
      const { ok, status, content } = await ask(`${base}live?after=${log.dataset.last}`);
      if ([401, 403, 404].includes(status)) return location.reload();
      if (!ok) throw new Error(status);
      // A button that is replaced between press and release would lose the tap.
      for (let waits = 0; pressed && waits < 20; waits++) await new Promise((resume) => setTimeout(resume, 25));
      draw(content);
      offline.hidden = true;
    }
  } catch {
    lostTouch();
  } finally {
    fetching = false;
    board.ariaBusy = false;
  }
}

function draw(content) {
  const fresh = content.getElementById("board");
  if (fresh.innerHTML !== drawn) {
    drawn = fresh.innerHTML;
    redraw(board, fresh);
    document.dispatchEvent(new Event("redrawn"));
  }
  const news = [...board.querySelectorAll("[data-herald]")].map((each) => each.textContent).join(". ");
  if (news !== herald.textContent) herald.textContent = news;
  const adrift = document.activeElement === document.body && !dialog.open;
  if (adrift) board.querySelector("[data-first]")?.focus({ preventScroll: true });
  addEntries(content.getElementById("log"));
}

function addEntries(fresh) {
  const newest = fresh.querySelector(".entry");
  if (!newest) return;
  log.dataset.last = fresh.dataset.last;
  log.prepend(...fresh.children);
  htmx.process(log);
  for (const undo of log.querySelectorAll("[data-undoes]")) {
    log.querySelector(`[data-number="${undo.dataset.undoes}"]`)?.classList.add("undone");
  }
  // Where the log is out of sight, as on a phone, the newest entry floats by.
  const { top, bottom } = newest.getBoundingClientRect();
  if (!bottom || top > innerHeight - 120) {
    const copy = newest.cloneNode(true);
    copy.inert = true;
    showToast(copy);
  }
}

function lostTouch() {
  offline.hidden = false;
  stream?.close();
  clearTimeout(watchdog);
  watchdog = setTimeout(listen, 1500);
}

// One stream for each visible tab: a browser allows a site only six connections.
function listen() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  stream = new EventSource(`${base}stream`);
  watchdog = setTimeout(lostTouch, SILENCE);
  stream.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lostTouch, SILENCE);
    if (data === "changed") catchUp();
  };
  stream.onerror = () => {
    lostTouch();
    catchUp();
  };
}

document.addEventListener("played", () => {
  board.ariaBusy = true; // Its buttons belong to the moment before this action.
  catchUp();
});
document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", lostTouch);
addEventListener("pageshow", listen);
addEventListener("pagehide", () => stream?.close());
board.addEventListener("pointerdown", () => (pressed = true));
for (const end of ["click", "pointercancel"]) addEventListener(end, () => (pressed = false));

document.addEventListener("click", ({ target }) => {
  const tab = target.closest("button[data-tab]")?.dataset.tab;
  if (!tab) return;
  desk.dataset.tab = tab;
  for (const each of desk.querySelectorAll(".tabs [data-tab]")) each.ariaPressed = each.dataset.tab === tab;
  scrollTo(0, 0);
});
