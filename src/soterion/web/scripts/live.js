// Keeps a page up to date over one event stream, and fires "updated" on the document after each change. Unlike htmx's
// SSE extension, it closes while the tab is hidden, notices silence, and never redraws during a press.
// A few urgent fragments, such as a map's tokens, may come before their update, and fire "updating".
// Some tunnels hold an answer back until it ends. Behind one, the page asks for streams that end after one event.
import { find } from "./elements.js";
import { setCutOff } from "./connection.js";
import { drawFragments, refetchRegions } from "./fragments.js";
import { waitForRelease } from "./regions.js";
import { keep, recall } from "./storage.js";
import { debounce } from "./timers.js";

const SILENCE = 40000; // The server sends something at least every 15 seconds.
const HELD_BACK = 4000; // It sends a stream's first event at once.
const BETWEEN_POLLS = 100;
const POLLS_FOR = 3600 * 1000; // Later pages poll from the start, for this long.
const RETRY = 1500;
const drawn = find("meta#screen");

let version = drawn.content;
let stamp = drawn.dataset.stamp;
let last = Number(drawn.dataset.last);
/** @type {EventSource | undefined} */
let stream;
const wasHeldBack = () => Date.now() - Number(recall("held back") ?? 0) < POLLS_FOR;
let polling = wasHeldBack();
let regionsStale = false;
let drawing = Promise.resolve();
const reconnectAfter = debounce(reconnectSoon);
const listenAfter = debounce(listen);
const pollAgainAfter = debounce(() => connect("next"));
const startPollingAfter = debounce(() => {
  polling = true;
  listen();
});

/** @param {() => void} draw */
const queueDraw = (draw) => (drawing = drawing.then(waitForRelease).then(draw).catch(reconnectSoon));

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

/** @param {Pick<Update, "since" | "version" | "fragments">} early */
function receiveEarly(early) {
  if (early.since !== version) return listen();
  ({ version } = early);
  queueDraw(() => {
    drawFragments(early.fragments);
    document.dispatchEvent(new Event("updating"));
  });
}

function reconnectSoon() {
  regionsStale = true; // They may show a change that the stream missed and that has since been undone.
  polling = wasHeldBack(); // If no poll was answered either, the silence was a lost connection.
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
  for (const cancel of [reconnectAfter, listenAfter, pollAgainAfter, startPollingAfter]) cancel(null);
}

function listen() {
  connect(polling ? "first" : null);
}

function noteEvent() {
  startPollingAfter(null);
  if (!polling) return reconnectAfter(SILENCE);
  if (!wasHeldBack()) keep("held back", Date.now());
  closeStream();
  pollAgainAfter(BETWEEN_POLLS);
}

/**
 * Open one stream for each visible tab: a browser allows a site only six connections.
 * @param {"first" | "next" | null} poll The first poll is answered at once, and the next ones when there is news.
 */
function connect(poll) {
  closeStream();
  if (document.hidden) return;
  const address = new URL(location.href);
  address.searchParams.set("version", version);
  address.searchParams.set("after", String(last));
  if (poll) address.searchParams.set("poll", poll);
  else startPollingAfter(HELD_BACK);
  if (!poll && document.querySelector(".board")) address.searchParams.set("early", "yes");
  stream = new EventSource(address);
  reconnectAfter(SILENCE);
  stream.addEventListener("alive", noteEvent);
  stream.addEventListener("update", ({ data }) => {
    noteEvent();
    receive(JSON.parse(data));
  });
  stream.addEventListener("early", ({ data }) => receiveEarly(JSON.parse(data)));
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
