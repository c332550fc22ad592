// Whether the server can be reached. The browser's own opinion is no guide: a laptop serves itself with no network.
const PROBE = "/static/styles/mark.svg";
const PAUSE = 1500;
const PATIENCE = 5000;
const banner = document.getElementById("no-connection");
const cutOff = new Set();
let returning = null;

// The banner shows while anything, such as a request or the stream, is cut off.
export function setCutOff(what, isCutOff) {
  if (isCutOff) cutOff.add(what);
  else cutOff.delete(what);
  banner.hidden = !cutOff.size;
}

function pause() {
  return new Promise((resume) => {
    const end = () => {
      removeEventListener("online", end);
      resume();
    };
    setTimeout(end, PAUSE);
    addEventListener("online", end);
  });
}

async function reachable() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE);
  const options = { method: "HEAD", cache: "no-store", signal: patience.signal };
  return (await fetch(PROBE, options).catch(() => null))?.ok;
}

async function keepTrying() {
  do await pause();
  while (!(await reachable()));
  setCutOff("requests", false);
  returning = null;
}

// Says that there is no connection, and resolves once there is one.
export function reconnected() {
  setCutOff("requests", true);
  return (returning ??= keepTrying());
}

addEventListener("offline", async () => (await reachable()) || reconnected());
