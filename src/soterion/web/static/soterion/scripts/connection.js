// Whether the server can be reached. The browser's own opinion is no guide: a laptop serves itself with no network.
const PROBE = "/static/soterion/mark.svg";
const PAUSE = 1500;
const PATIENCE = 5000;
const banner = document.getElementById("no-connection");
let returning = null;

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
  banner.hidden = true;
  returning = null;
}

// Says that there is no connection, and resolves once there is one.
export function reconnected() {
  banner.hidden = false;
  return (returning ??= keepTrying());
}

addEventListener("offline", async () => (await reachable()) || reconnected());
