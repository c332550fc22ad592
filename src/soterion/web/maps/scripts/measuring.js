// The ruler, which only its holder sees, and the ping, which everyone does.
import { find } from "../../scripts/elements.js";
import { makeQuery, placeText, post } from "./requests.js";
import { element, state, watch } from "./state.js";
import { copyOf, label, leaflet, line, pin, snapped, toLatLng } from "./drawing.js";
import { tokenNear } from "./tokens.js";
import { addTool, chooseTool } from "./tools.js";
import { bringIntoView } from "./viewport.js";

const PING_LASTS = 6000;
const tape = line([], "ruler");
/** @type {L.Marker | null} */
let reading = null;
let tapeEnd = [0, 0];

const distance = makeQuery("distance", (answer) => {
  reading?.remove();
  reading = answer && label(tapeEnd, `${answer.feet} ft`, "above");
});

function clear() {
  distance.stop();
  tape.trace([]);
  reading?.remove();
}

/**
 * Start measuring. Between two tokens, the distance is the rules' own, which allows for their size.
 * @param {Place} from @returns {Drag}
 */
function measure(from) {
  /** @param {Place} at @returns {{ at: Place, id?: string }} */
  const end = (at) => tokenNear(at) ?? { at: snapped(at, 5) };
  const first = end(from);
  clear();
  return {
    move(at) {
      const last = end(at);
      tapeEnd = last.at;
      tape.trace([first.at, last.at]);
      distance.ask({ from: placeText(first.at), to: placeText(last.at), actor: first.id, target: last.id });
    },
    cancel: clear,
  };
}

addTool({
  label: "Ruler",
  icon: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  hint: "Drag to measure.",
  grab: measure,
  stop: clear,
});

const pingButton = addTool({
  label: "Ping",
  icon: "M12 10a2 2 0 1 0 .01 0M7 7a7 7 0 0 0 0 10M17 7a7 7 0 0 1 0 10M4 4a11 11 0 0 0 0 16M20 4a11 11 0 0 1 0 16",
  hint: "Tap a spot to point it out to everyone.",
  tap(at) {
    chooseTool();
    post("board/ping", { at: placeText(at) });
  },
});
watch(["map"], () => (pingButton.hidden = !state.map?.inPlay));

// The ping that the page was loaded with is an old one.
let shown = state.ping?.id;
watch(["ping"], () => {
  if (!state.ping || state.ping.id === shown) return;
  const { id, at, by } = state.ping;
  shown = id;
  const marks = [pin(at, copyOf("ping"), "labels"), label(at, by, "above")];
  const show = Object.assign(document.createElement("button"), { textContent: "Show" });
  show.addEventListener("click", () => bringIntoView(at));
  const told = Object.assign(document.createElement("span"), { textContent: `${by} points at the map.` });
  const news = leaflet.getBounds().contains(toLatLng(at)) ? [told] : [told, show];
  find(".map-news", element).replaceChildren(...news);
  setTimeout(() => [...marks, ...news].forEach((each) => each.remove()), PING_LASTS);
});
