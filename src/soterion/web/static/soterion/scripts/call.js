// Tells a player that the table is waiting for them: on any page, however far down, and in a hidden tab's title.
import { ask } from "./requests.js";

const PAUSE = 3000;
const banner = document.getElementById("call");
const board = document.getElementById("board");
const title = document.title;
let call = "";

function showBanner() {
  const panel = board?.querySelector(".turn h2");
  banner.hidden = !call || panel?.getBoundingClientRect().top >= 0;
}

function read(source) {
  call = source.querySelector("[data-call]")?.textContent ?? "";
  if (banner.textContent !== call) banner.textContent = call;
  document.title = call ? `${call} · ${title}` : title;
  showBanner();
}

// Only the table's page has a stream that tells, and only while it is visible.
async function keepAsking() {
  const streamed = () => board && !document.hidden;
  const answer = !streamed() && (await ask(banner.dataset.source).catch(() => null));
  if (answer?.ok && !streamed()) read(answer.content);
  setTimeout(keepAsking, PAUSE);
}

if (board) {
  read(board);
  for (const change of ["updated", "visibilitychange"]) document.addEventListener(change, () => read(board));
  addEventListener("scroll", showBanner, { capture: true, passive: true });
  banner.addEventListener("click", (event) => {
    event.preventDefault();
    board.querySelector(".me").scrollIntoView({ block: "end" });
  });
}
keepAsking();
