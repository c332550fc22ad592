// Darkness, and the light that torches and lamps make in it. The server says how far each one reaches.
import { afterFrame } from "../../../scripts/timers.js";
import { state, watchValues } from "../state.js";
import { tracePolygons } from "../geometry.js";
import { makeCanvas } from "./canvas.js";

const DARKNESS = { bright: 0, dim: 0.36, dark: 0.66 };
// Each stop is a share of the dim light's reach, and a strength. Bright light ends at a half.
const FALLOFF = [
  [0, 1],
  [0.42, 0.95],
  [0.56, 0.58],
  [0.88, 0.36],
  [1, 0]
];
const WARMTH = [
  [0, 0.32],
  [0.2, 0.17],
  [0.5, 0.08],
  [1, 0]
];
const GLIMPSED = 0.2; // of the darkness is lifted from what the party sees with no light that it knows of
const canvas = makeCanvas("light", "darkness", 4);

/** @param {CanvasRenderingContext2D} pen @param {Place} at @param {number} feet @param {number[][]} stops */
function makeGlow(pen, [x, y], feet, stops) {
  const glow = pen.createRadialGradient(x, y, 0, x, y, feet);
  for (const [share, strength] of stops) glow.addColorStop(share, `rgba(255, 166, 54, ${strength})`);
  return glow;
}

function draw() {
  const { map, light } = state;
  if (!map || !light) return canvas.hide();
  const [pen, [width, height]] = [canvas.begin(), map.size];
  pen.fillStyle = `rgba(9, 14, 34, ${DARKNESS[light.ambient]})`;
  pen.fillRect(0, 0, width, height);
  const glows = light.glows.map((glow) => ({ ...glow, path: new Path2D(tracePolygons(glow.outlines)) }));
  pen.globalCompositeOperation = "destination-out";
  pen.fillStyle = `rgba(0, 0, 0, ${light.ambient === "dark" ? GLIMPSED : 0})`;
  pen.fill(new Path2D(tracePolygons(state.fog?.sight ?? [])));
  for (const { at, feet, path, darkSight } of glows) {
    pen.fillStyle = darkSight ? "#000c" : makeGlow(pen, at, 2 * feet, FALLOFF);
    pen.fill(path);
  }
  pen.globalCompositeOperation = "source-over";
  for (const { at, feet, path } of glows.filter(({ darkSight }) => !darkSight)) {
    pen.fillStyle = makeGlow(pen, at, 2 * feet, WARMTH);
    pen.fill(path);
  }
}

const listCauses = () => [state.light, state.map?.size, state.light && state.fog?.sight];
watchValues(["light", "map", "fog"], listCauses, afterFrame(draw));
