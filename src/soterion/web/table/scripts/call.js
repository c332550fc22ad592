// Tells a player that the table is waiting for them: on any page, however far down, and in a hidden tab's title.
import { ensure, find } from "../../scripts/elements.js";
import { openHandout } from "../../journal/scripts/handout.js";
import { ask } from "../../scripts/requests.js";

const PAUSE = 3000;
const banner = find("#call");
const play = document.getElementById("play");
const title = document.title;
let call = "";

function showBanner() {
  const panel = play?.querySelector(".turn h2");
  banner.hidden = !call || Boolean(panel && panel.getBoundingClientRect().top >= 0);
}

/** @param {ParentNode} source */
function read(source) {
  call = source.querySelector("[data-call]")?.textContent ?? "";
  if (banner.textContent !== call) banner.textContent = call;
  document.title = call ? `${call} · ${title}` : title;
  showBanner();
  openHandout(source);
}

// Poll, except on the table's page while it is visible, where the stream brings the news.
async function keepAsking() {
  const isStreamed = () => play && !document.hidden;
  const answer = isStreamed() ? null : await ask(ensure(banner.dataset.source)).catch(() => null);
  if (answer?.ok && !isStreamed()) read(answer.content);
  setTimeout(keepAsking, PAUSE);
}

if (play) {
  read(play);
  for (const change of ["updated", "visibilitychange"]) document.addEventListener(change, () => read(play));
  addEventListener("scroll", showBanner, { capture: true, passive: true });
  banner.addEventListener("click", (event) => {
    event.preventDefault();
    play.querySelector(".me")?.scrollIntoView({ block: "end" });
  });
}
keepAsking();
