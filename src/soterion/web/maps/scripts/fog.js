// Fog: ground never seen is covered, and remembered ground is dimmed. The Narrator sees through it.
import { RETRY, follower } from "./asking.js";
import { borrow, element, narrator, state, watch } from "./state.js";
import { extent, leaflet } from "./surface.js";

const FINEST = 1400; // pixels along the canvas
const REMEMBERED = 0.5;
const SOFT_FEET = 2;
const NIGHT = "#0d1322";
const [canvas, unseen] = [document.createElement("canvas"), document.createElement("canvas")];
const pen = canvas.getContext("2d");
const overlay = L.svgOverlay(canvas, [
  [0, 0],
  [1, 1]
], { pane: "fog", className: "fog" });
let explored = null;
let exploredFrom;
let sight = new Path2D();

function outline(polygons) {
  const path = new Path2D();
  for (const corners of polygons) {
    corners.forEach(([x, y], number) => (number ? path.lineTo(x, y) : path.moveTo(x, y)));
    path.closePath();
  }
  return path;
}

export const inSight = ([x, y]) => pen.isPointInPath(sight, x, y);

// Covers a canvas, but for the ground in sight, and lets so much of the explored ground show through.
function cover(sheet, showing) {
  const [width, height] = state.map.size;
  const scale = Math.min(3, FINEST / Math.max(width, height));
  Object.assign(sheet, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const brush = sheet.getContext("2d");
  brush.save();
  brush.fillStyle = NIGHT;
  brush.fillRect(0, 0, sheet.width, sheet.height);
  brush.scale(sheet.width / width, sheet.height / height);
  brush.globalCompositeOperation = "destination-out";
  brush.fill(sight);
  brush.globalAlpha = showing;
  if (explored?.map === state.map.id) brush.drawImage(explored.image, 0, 0, ...state.fog.size);
  brush.restore();
}

// The unseen ground casts a shadow inwards, which hides the steps in the edge of a picture's tiles.
function draw() {
  if (!state.fog) return overlay.remove();
  cover(canvas, REMEMBERED);
  cover(unseen, 1);
  Object.assign(pen, { shadowColor: NIGHT, shadowBlur: (SOFT_FEET * canvas.width) / state.map.size[0] });
  pen.drawImage(unseen, 0, 0);
  pen.drawImage(unseen, 0, 0);
  overlay.setBounds(extent()).addTo(leaflet);
}

// Drawing it is slow, so a move's token gets its frame first.
let waiting = false;

function drawSoon() {
  if (waiting) return;
  waiting = true;
  requestAnimationFrame(() => setTimeout(() => {
    waiting = false;
    draw();
  }));
}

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
  sight = outline(state.fog?.sight ?? []);
  const moreToFetch = state.fog?.explored !== exploredFrom;
  if (!state.fog || explored?.map !== state.map.id) draw();
  else if (!moreToFetch) drawSoon();
  if (!moreToFetch) return;
  exploredFrom = state.fog?.explored;
  if (exploredFrom) fetchExplored(exploredFrom, state.map.id);
});

// To see as the players do, the Narrator's page asks for the very parts that they are sent.
function offerPlayersView(button) {
  const isOn = () => button.getAttribute("aria-pressed") === "true";
  const players = follower("players", (answer) => (answer ? borrow(answer) : turn(false)));
  let asked = 0;

  function turn(on) {
    button.setAttribute("aria-pressed", on);
    element.classList.toggle("all-seeing", !on);
    if (on) return players.ask({ count: asked++ });
    players.stop();
    borrow(null);
  }
  button.addEventListener("click", () => turn(!isOn()));
  document.addEventListener("updated", () => isOn() && turn(true));
  watch(["map"], () => (button.hidden = !state.map?.inPlay));
}
if (narrator) offerPlayersView(element.querySelector("[data-as-players]"));
