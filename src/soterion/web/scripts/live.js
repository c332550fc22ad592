// Keeps a page up to date over one event stream, and fires "updated" on the document after each change. Unlike htmx's
// SSE extension, it closes while the tab is hidden, notices silence, and never redraws during a press.
import { find } from "./elements.js";
import { setCutOff } from "./connection.js";
import { drawFragments, refetchRegions } from "./fragments.js";
import { debounce } from "./timers.js";

const SILENCE = 40000; // The server sends something at least every 15 seconds.
const RETRY = 1500;
const LONGEST_PRESS = 1500;
const drawn = find("meta#screen");

let version = drawn.content;
let stamp = drawn.dataset.stamp;
let last = Number(drawn.dataset.last);
/** @type {EventSource | undefined} */
let stream;
let regionsStale = false;
let fingerLifted = Promise.resolve();
let drawing = Promise.resolve();
const reconnectAfter = debounce(reconnectSoon);
const listenAfter = debounce(listen);

// A button that is replaced between press and release would lose the tap.
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("a, button, label, summary")) return;
  fingerLifted = new Promise((resume) => {
    const first = { once: true, capture: true }; // The second half of a double click gets no further.
    for (const end of ["click", "pointercancel"]) addEventListener(end, () => setTimeout(resume), first);
    setTimeout(resume, LONGEST_PRESS);
  });
});

/** @param {() => void} draw */
const queueDraw = (draw) => (drawing = drawing.then(() => fingerLifted).then(draw).catch(reconnectSoon));

let refetching = false;
async function refetch() {
  if (refetching) return;
  refetching = true;
  try {
    while (regionsStale) {
      regionsStale = false;
      queueDraw(await refetchRegions());
    }
  } catch {
    reconnectSoon();
  }
  refetching = false;
}

/** @param {Update} update */
function receive(update) {
  if (update.since !== version) return listen(); // A gap: a new stream starts from what the page has.
  if (update.last < last) return location.reload(); // A backup was restored, and the log with it.
  regionsStale ||= update.stamp !== stamp;
  ({ version, stamp, last } = update);
  setCutOff("stream", false);
  refetch();
  if (update.since === update.version) return;
  queueDraw(() => {
    drawFragments(update.fragments);
    document.dispatchEvent(new CustomEvent("updated", { detail: update }));
  });
}

function reconnectSoon() {
  regionsStale = true; // They may show a change that the stream missed and that has since been undone.
  setCutOff("stream", true);
  closeStream();
  listenAfter(RETRY);
}

// EventSource hides the status of a refusal, so the page itself is requested to learn it.
async function reloadIfShutOut() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer && [401, 403, 404, 422].includes(answer.status)) location.reload();
}

function closeStream() {
  stream?.close();
  reconnectAfter(null);
  listenAfter(null);
}

// One stream for each visible tab: a browser allows a site only six connections.
function listen() {
  closeStream();
  if (document.hidden) return;
  const address = new URL(location.href);
  address.searchParams.set("version", version);
  address.searchParams.set("after", String(last));
  stream = new EventSource(address);
  reconnectAfter(SILENCE);
  stream.addEventListener("alive", () => reconnectAfter(SILENCE));
  stream.addEventListener("update", ({ data }) => {
    reconnectAfter(SILENCE);
    receive(JSON.parse(data));
  });
  stream.addEventListener("closed", () => {
    closeStream();
    location.reload();
  });
  stream.addEventListener("error", () => {
    if (stream?.readyState === EventSource.CLOSED) reloadIfShutOut();
    reconnectSoon();
  });
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", reconnectSoon);
addEventListener("pageshow", listen);
addEventListener("pagehide", closeStream);
