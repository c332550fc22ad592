// Follows the table over one stream, on any page that has a screen. Listen for "updated" on the document to do more.
import { setCutOff } from "./connection.js";
import { drawFragments, refetchRegions } from "./fragments.js";

const SILENCE = 40000; // The server speaks at least every 15 seconds.
const RETRY = 1500;
const LONGEST_PRESS = 1500;
const drawn = document.getElementById("screen");

let version = drawn.content;
let stamp = drawn.dataset.stamp;
let last = Number(drawn.dataset.last);
let stream;
let watchdog;
let regionsStale = false;
let fingerLifted = Promise.resolve();
let drawing = Promise.resolve();

// A button that is replaced between press and release would lose the tap.
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("a, button, label, summary")) return;
  fingerLifted = new Promise((resume) => {
    const first = { once: true, capture: true }; // The second half of a double click gets no further.
    for (const end of ["click", "pointercancel"]) addEventListener(end, () => setTimeout(resume), first);
    setTimeout(resume, LONGEST_PRESS);
  });
});

function inTurn(draw) {
  drawing = drawing.then(() => fingerLifted).then(draw).catch(lostTouch);
}

let refetching = false;
async function refetch() {
  if (refetching) return;
  refetching = true;
  try {
    while (regionsStale) {
      regionsStale = false;
      inTurn(await refetchRegions());
    }
  } catch {
    lostTouch();
  }
  refetching = false;
}

function receive(update) {
  if (update.since !== version) return listen(); // A gap: a new stream starts from what the page has.
  if (update.last < last) return location.reload(); // A backup was restored, and the log with it.
  regionsStale ||= update.stamp !== stamp;
  ({ version, stamp, last } = update);
  setCutOff("stream", false);
  refetch();
  if (update.since === update.version) return;
  inTurn(() => {
    drawFragments(update.fragments);
    document.dispatchEvent(new CustomEvent("updated", { detail: update }));
  });
}

function after(delay, next) {
  clearTimeout(watchdog);
  watchdog = setTimeout(next, delay);
}

function lostTouch() {
  regionsStale = true; // They may show a change that the stream never told of, and that is undone meanwhile.
  setCutOff("stream", true);
  stream?.close();
  after(RETRY, listen);
}

// A stream does not say why it was turned away, but the page itself does.
async function reloadIfShutOut() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if ([401, 403, 404, 422].includes(answer?.status)) location.reload();
}

function hangUp() {
  stream?.close();
  clearTimeout(watchdog);
}

// One stream for each visible tab: a browser allows a site only six connections.
function listen() {
  hangUp();
  if (document.hidden) return;
  const address = new URL(location.href);
  address.searchParams.set("version", version);
  address.searchParams.set("after", last);
  stream = new EventSource(address);
  after(SILENCE, lostTouch);
  stream.addEventListener("alive", () => after(SILENCE, lostTouch));
  stream.addEventListener("update", ({ data }) => {
    after(SILENCE, lostTouch);
    receive(JSON.parse(data));
  });
  stream.addEventListener("closed", () => {
    hangUp();
    location.reload();
  });
  stream.addEventListener("error", () => {
    if (stream.readyState === EventSource.CLOSED) reloadIfShutOut();
    lostTouch();
  });
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", lostTouch);
addEventListener("pageshow", listen);
addEventListener("pagehide", hangUp);
