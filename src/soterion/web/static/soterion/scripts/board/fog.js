// Fog: ground never seen is covered, and remembered ground is dimmed. The Narrator sees through it.
import { RETRY, follower } from "./asking.js";
import { borrow, element, narrator, state, watch } from "./state.js";
import { leaflet, toLatLng } from "./surface.js";

const FINEST = 1400; // pixels along the canvas
const REMEMBERED = 0.5;
const canvas = document.createElement("canvas");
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

function draw() {
  if (!state.fog) return overlay.remove();
  const [width, height] = state.map.size;
  const scale = Math.min(3, FINEST / Math.max(width, height));
  Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  sight = outline(state.fog.sight);
  pen.save();
  pen.fillStyle = "#0d1322";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(canvas.width / width, canvas.height / height);
  Object.assign(pen, { globalCompositeOperation: "destination-out", globalAlpha: REMEMBERED });
  if (explored?.map === state.map.id) pen.drawImage(explored.image, 0, 0, ...state.fog.size);
  Object.assign(pen, { globalAlpha: 1, shadowColor: "#000", shadowBlur: 1.5 * scale });
  pen.fill(sight);
  pen.restore();
  overlay.setBounds(L.latLngBounds([0, 0], toLatLng([width, height]))).addTo(leaflet);
}

function fetchExplored(from, map) {
  if (from !== exploredFrom) return;
  const image = Object.assign(new Image(), { src: from });
  image.onerror = () => setTimeout(fetchExplored, RETRY, from, map);
  image.onload = () => {
    if (from !== exploredFrom) return;
    explored = { image, map };
    draw();
  };
}

watch(["fog", "map"], () => {
  draw();
  if (state.fog?.explored === exploredFrom) return;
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
