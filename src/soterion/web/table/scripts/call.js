// Tells a player that the table is waiting for them: on any page, however far down, and in a hidden tab's title.
import { openHandout } from "../../journal/scripts/handout.js";
import { ask } from "../../scripts/requests.js";

const PAUSE = 3000;
const banner = document.getElementById("call");
const play = document.getElementById("play");
const title = document.title;
let call = "";

function showBanner() {
  const panel = play?.querySelector(".turn h2");
  banner.hidden = !call || panel?.getBoundingClientRect().top >= 0;
}

function read(source) {
  call = source.querySelector("[data-call]")?.textContent ?? "";
  if (banner.textContent !== call) banner.textContent = call;
  document.title = call ? `${call} · ${title}` : title;
  showBanner();
  openHandout(source);
}

// Only the table's page has a stream that tells, and only while it is visible.
async function keepAsking() {
  const streamed = () => play && !document.hidden;
  const answer = !streamed() && (await ask(banner.dataset.source).catch(() => null));
  if (answer?.ok && !streamed()) read(answer.content);
  setTimeout(keepAsking, PAUSE);
}

if (play) {
  read(play);
  for (const change of ["updated", "visibilitychange"]) document.addEventListener(change, () => read(play));
  addEventListener("scroll", showBanner, { capture: true, passive: true });
  banner.addEventListener("click", (event) => {
    event.preventDefault();
    play.querySelector(".me").scrollIntoView({ block: "end" });
  });
}
keepAsking();
