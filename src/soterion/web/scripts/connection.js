// Detects whether the server can be reached. navigator.onLine is no help, as a laptop can serve itself offline.
import { find } from "./elements.js";
import { abortAfter } from "./timers.js";

const PROBE = "/static/styles/mark.svg";
const PAUSE = 1500;
const TIMEOUT = 5000;
const banner = find("#no-connection");
const cutOff = new Set();
/** @type {Promise<void> | null} */
let returning = null;

/** Show the banner while requests or the stream are cut off. @param {string} what @param {boolean} isCutOff */
export function setCutOff(what, isCutOff) {
  if (isCutOff) cutOff.add(what);
  else cutOff.delete(what);
  banner.hidden = !cutOff.size;
}

const pause = () => new Promise((resume) => {
  setTimeout(resume, PAUSE);
  addEventListener("online", resume, { signal: abortAfter(PAUSE) });
});

async function isReachable() {
  return (await fetch(PROBE, { method: "HEAD", cache: "no-store", signal: abortAfter(TIMEOUT) }).catch(() => null))?.ok;
}

async function keepTrying() {
  do await pause();
  while (!(await isReachable()));
  setCutOff("requests", false);
  returning = null;
}

/** Show the banner, and resolve once the connection is back. */
export function waitForConnection() {
  setCutOff("requests", true);
  returning ??= keepTrying();
  return returning;
}

addEventListener("offline", async () => (await isReachable()) || waitForConnection());
