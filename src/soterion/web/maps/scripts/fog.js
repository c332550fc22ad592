// Fog: ground never seen is covered, and remembered ground is dimmed. The Narrator sees through it.
import { ensure, find } from "../../scripts/elements.js";
import { afterFrame } from "../../scripts/timers.js";
import { RETRY, makeQuery } from "./requests.js";
import { overrideParts, element, narrator, state, watch } from "./state.js";
import { getExtent, leaflet } from "./drawing.js";
import { tracePolygons } from "./geometry.js";

const FINEST = 1400; // pixels along the canvas
const REMEMBERED = 0.5;
const REMEMBERED_IN_THE_DARK = 0.85; // where the darkness dims it too
const SOFT_FEET = { pictured: 2, drawn: 0.8 };
const NIGHT = "#0d1322";
const [canvas, unseen] = [document.createElement("canvas"), document.createElement("canvas")];
const pen = ensure(canvas.getContext("2d"));
// @ts-expect-error Leaflet's types ask for SVG, but the overlay only positions the element that it is given.
const overlay = L.svgOverlay(canvas, L.latLngBounds([0, 0], [1, 1]), { pane: "fog", className: "fog" });
/** @type {{ image: HTMLImageElement, map: string } | null} */
let explored = null;
/** @type {string | undefined} */
let exploredFrom;
let sight = new Path2D();

/** @param {Place} at */
export const isInSight = ([x, y]) => pen.isPointInPath(sight, x, y);

/** Draw fog, thinned by `showing` on explored ground. @param {HTMLCanvasElement} sheet @param {number} showing */
function cover(sheet, showing) {
  const { map, fog } = state;
  if (!map || !fog) return;
  const [width, height] = map.size;
  const scale = Math.min(3, FINEST / Math.max(width, height));
  Object.assign(sheet, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const brush = ensure(sheet.getContext("2d"));
  brush.save();
  brush.fillStyle = NIGHT;
  brush.fillRect(0, 0, sheet.width, sheet.height);
  brush.scale(sheet.width / width, sheet.height / height);
  brush.globalCompositeOperation = "destination-out";
  brush.fill(sight);
  brush.globalAlpha = showing;
  if (explored?.map === map.id) brush.drawImage(explored.image, 0, 0, fog.size[0], fog.size[1]);
  brush.restore();
}

// The unseen ground casts a shadow inwards, which hides the steps in the edge of a picture's tiles.
function draw() {
  if (!state.fog || !state.map) return overlay.remove();
  cover(canvas, state.light?.ambient === "dark" ? REMEMBERED_IN_THE_DARK : REMEMBERED);
  cover(unseen, 1);
  const soft = SOFT_FEET[state.map.tiles ? "pictured" : "drawn"];
  Object.assign(pen, { shadowColor: NIGHT, shadowBlur: (soft * canvas.width) / state.map.size[0] });
  pen.drawImage(unseen, 0, 0);
  pen.drawImage(unseen, 0, 0);
  overlay.setBounds(getExtent()).addTo(leaflet);
}

/** Return the corners of a box round the ground that the players have seen, if fog hides the rest. */
export function findKnownGround() {
  if (!state.fog || !state.map || element.matches(".all-seeing")) return undefined;
  const { data, width, height } = ensure(unseen.getContext("2d")).getImageData(0, 0, unseen.width, unseen.height);
  let [west, north, east, south] = [width, height, -1, -1];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data[4 * pixel + 3] > 127) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [west, north, east, south] = [Math.min(west, x), Math.min(north, y), Math.max(east, x + 1), y + 1];
  }
  const feet = state.map.size[0] / width;
  return east < 0 ? undefined : [
    [west * feet, north * feet],
    [east * feet, south * feet]
  ];
}

// Drawing it is slow, so a move's token gets its frame first.
const drawSoon = afterFrame(draw);

/** @param {string} from @param {string} map */
function fetchExplored(from, map) {
  if (from !== exploredFrom) return;
  const image = Object.assign(new Image(), { src: from });
  image.onerror = () => setTimeout(fetchExplored, RETRY, from, map);
  image.onload = () => {
    if (from !== exploredFrom) return;
    explored = { image, map };
    drawSoon();
  };
}

watch(["fog", "map"], () => {
  sight = new Path2D(tracePolygons(state.fog?.sight ?? []));
  const moreToFetch = state.fog?.explored !== exploredFrom;
  if (!state.fog || explored?.map !== state.map?.id) draw();
  else if (!moreToFetch) drawSoon();
  if (!moreToFetch) return;
  exploredFrom = state.fog?.explored;
  if (exploredFrom && state.map) fetchExplored(exploredFrom, state.map.id);
});

// The Narrator can see as the players do, by fetching the same parts that they get.
if (narrator) {
  const button = find("[data-as-players]", element);
  const isOn = () => button.getAttribute("aria-pressed") === "true";
  const players = makeQuery("players", (answer) => (answer ? overrideParts(answer) : setOn(false)));
  let asked = 0;

  /** @param {boolean} on */
  const setOn = (on) => {
    button.setAttribute("aria-pressed", String(on));
    element.classList.toggle("all-seeing", !on);
    if (on) return players.ask({ count: asked++ });
    players.stop();
    overrideParts(null);
  };
  button.addEventListener("click", () => setOn(!isOn()));
  document.addEventListener("updated", () => isOn() && setOn(true));
  watch(["map"], () => (button.hidden = !state.map?.inPlay));
}
