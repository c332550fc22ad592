// The ruler, which only its holder sees, and the ping, which everyone does.
import { create, find } from "../../scripts/elements.js";
import { formatPlace, makeQuery, post } from "./requests.js";
import { element, state, watch } from "./state.js";
import { addLabel, addLine, addPin, copyPattern, leaflet, snap, toLatLng } from "./drawing.js";
import { findTokenNear } from "./tokens.js";
import { addTool, chooseTool } from "./tools.js";
import { bringIntoView } from "./viewport.js";

const PING_LASTS = 6000;
const tape = addLine("ruler");
/** @type {L.Marker | null} */
let reading = null;
let tapeEnd = [0, 0];

const distance = makeQuery("distance", (answer) => {
  reading?.remove();
  reading = answer && addLabel(tapeEnd, `${answer.feet} ft`, "above");
});

function clear() {
  distance.stop();
  tape.trace([]);
  reading?.remove();
}

/** Between two tokens, the distance is the rules' own, which allows for their size. @param {Place} at */
const findEndAt = (at) => findTokenNear(at) ?? { at: snap(at, 5), id: null };

addTool({
  label: "Ruler",
  icon: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  hint: "Drag to measure.",
  grab(from) {
    const first = findEndAt(from);
    clear();
    return {
      move(at) {
        const last = findEndAt(at);
        tapeEnd = last.at;
        tape.trace([first.at, last.at]);
        distance.ask({ from: formatPlace(first.at), to: formatPlace(last.at), actor: first.id, target: last.id });
      },
      cancel: clear,
    };
  },
  stop: clear,
});

const pingButton = addTool({
  label: "Ping",
  icon: "M12 10a2 2 0 1 0 .01 0M7 7a7 7 0 0 0 0 10M17 7a7 7 0 0 1 0 10M4 4a11 11 0 0 0 0 16M20 4a11 11 0 0 1 0 16",
  hint: "Tap a spot to point it out to everyone.",
  tap(at) {
    chooseTool();
    post("board/ping", { at: formatPlace(at) });
  },
});
watch(["map"], () => (pingButton.hidden = !state.map?.inPlay));

// The ping that the page was loaded with is an old one.
let shown = state.ping?.id;
watch(["ping"], () => {
  if (!state.ping || state.ping.id === shown) return;
  const { id, at, by } = state.ping;
  shown = id;
  const marks = [addPin(at, copyPattern("ping"), "labels"), addLabel(at, by, "above")];
  const show = create("button", { textContent: "Show", onclick: () => bringIntoView(at) });
  const told = create("span", { textContent: `${by} points at the map.` });
  const news = leaflet.getBounds().contains(toLatLng(at)) ? [told] : [told, show];
  find(".map-news", element).replaceChildren(...news);
  setTimeout(() => [...marks, ...news].forEach((each) => each.remove()), PING_LASTS);
});
