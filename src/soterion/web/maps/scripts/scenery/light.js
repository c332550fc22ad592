// Darkness, and the light that torches and lamps make in it. The server says how far each one reaches.
import { ensure } from "../../../scripts/elements.js";
import { afterFrame } from "../../../scripts/timers.js";
import { state, watchValues } from "../state.js";
import { getExtent, leaflet } from "../drawing.js";
import { tracePolygons } from "../geometry.js";

const FINEST = 1400; // pixels along the canvas
const DARKNESS = { bright: 0, dim: 0.4, dark: 0.72 };
// Each stop is a share of the dim light's reach, and a strength. Bright light ends at a half, where the step is steepest.
const FALLOFF = [[0, 1], [0.42, 0.95], [0.56, 0.58], [0.88, 0.36], [1, 0]];
const WARMTH = [[0, 0.42], [0.2, 0.22], [0.5, 0.12], [1, 0]];
const canvas = document.createElement("canvas");
const pen = ensure(canvas.getContext("2d"));
// @ts-expect-error Leaflet's types ask for SVG, but the overlay only positions the element that it is given.
const overlay = L.svgOverlay(canvas, L.latLngBounds([0, 0], [1, 1]), { pane: "light", className: "darkness" });

/** @param {Place} at @param {number} feet @param {number[][]} stops */
function makeGlow([x, y], feet, stops) {
  const glow = pen.createRadialGradient(x, y, 0, x, y, feet);
  for (const [share, strength] of stops) glow.addColorStop(share, `rgba(255, 166, 54, ${strength})`);
  return glow;
}

function draw() {
  const { map, light } = state;
  if (!map || !light) return overlay.remove();
  const [width, height] = map.size;
  const scale = Math.min(4, FINEST / Math.max(width, height));
  Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  pen.scale(canvas.width / width, canvas.height / height);
  pen.fillStyle = `rgba(9, 14, 34, ${DARKNESS[light.ambient]})`;
  pen.fillRect(0, 0, width, height);
  const glows = light.glows.map((glow) => ({ ...glow, path: new Path2D(tracePolygons(glow.outlines)) }));
  pen.globalCompositeOperation = "destination-out";
  for (const { at, feet, path, darkSight } of glows) {
    pen.fillStyle = darkSight ? "#000c" : makeGlow(at, 2 * feet, FALLOFF);
    pen.fill(path);
  }
  pen.globalCompositeOperation = "source-over";
  for (const { at, feet, path } of glows.filter(({ darkSight }) => !darkSight)) {
    pen.fillStyle = makeGlow(at, 2 * feet, WARMTH);
    pen.fill(path);
  }
  overlay.setBounds(getExtent()).addTo(leaflet);
}

watchValues(["light", "map"], () => [state.light, state.map?.size], afterFrame(draw));
