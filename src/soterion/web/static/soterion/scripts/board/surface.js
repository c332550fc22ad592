// The Leaflet map in feet: its view, its layers, and drawing on it.
import { keep, recall } from "../storage.js";
import { element, state, tokenOf, watch } from "./state.js";

export const SQUARE = 5;
const CLOSEST = 32; // pixels a foot
const READABLE = 7; // where a finger can take hold of a token
const NARROW = 520;
const LAYERS = ["paper", "picture", "grid", "reach", "fog", "walls", "marks", "sketch", "tokens", "labels"];

export const container = element.querySelector(".ground");
const crs = L.extend({}, L.CRS.Simple, { transformation: new L.Transformation(1, 0, 1, 0) });
export const leaflet = L.map(container, {
  crs,
  zoomSnap: 0,
  zoomDelta: 0.5,
  wheelPxPerZoomLevel: 90,
  zoomControl: false,
  attributionControl: false,
  doubleClickZoom: false,
  boxZoom: false,
  keyboard: false,
  tapHold: false,
  trackResize: false,
  fadeAnimation: false,
  bounceAtZoomLimits: false,
}).setView([0, 0], 0);
LAYERS.forEach((name, order) => (leaflet.createPane(name).style.zIndex = 400 + order));

export const toLatLng = ([x, y]) => L.latLng(y, x);
export const extent = () => L.latLngBounds([0, 0], toLatLng(state.map.size));
export const pixelsPerFoot = (zoom = leaflet.getZoom()) => crs.latLngToPoint(toLatLng([1, 0]), zoom).x;
export const onMap = (at) => at.map((feet, axis) => Math.min(Math.max(feet, 0), state.map.size[axis]));
const zoomFor = (pixels) => Math.log2(pixels / pixelsPerFoot(0));
const nested = (points) => (typeof points[0] === "number" ? toLatLng(points) : points.map(nested));

export function placeOf(event) {
  const { lat, lng } = leaflet.mouseEventToLatLng(event);
  return [lng, lat];
}

// Each of these is added to the map, and has Leaflet's `remove`. `trace` gives a line or shape new points.
function drawn(make, points, className, pane) {
  const layer = make(nested(points), { className, pane, interactive: false, fillRule: "nonzero", smoothFactor: 0.3 });
  return Object.assign(layer.addTo(leaflet), { trace: (fresh) => layer.setLatLngs(nested(fresh)) });
}
export const line = (points, className, pane = "sketch") => drawn(L.polyline, points, className, pane);
export const shape = (points, className, pane = "sketch") => drawn(L.polygon, points, className, pane);

export function pin(at, html, pane) {
  const icon = L.divIcon({ html, className: "pin", iconSize: [0, 0] });
  return L.marker(toLatLng(at), { icon, pane, interactive: false, keyboard: false }).addTo(leaflet);
}

export function label(at, text, className = "") {
  const words = Object.assign(document.createElement("span"), { className: `map-label ${className}` });
  words.textContent = text;
  return pin(at, words, "labels");
}

export function copyOf(pattern) {
  return element.querySelector(`[data-pattern=${pattern}]`).content.firstElementChild.cloneNode(true);
}

const snap = element.querySelector("[data-snap]");
snap.setAttribute("aria-pressed", recall("board snaps") ?? true);
export const snapping = () => snap.getAttribute("aria-pressed") === "true";
snap.addEventListener("click", () => {
  snap.setAttribute("aria-pressed", !snapping());
  keep("board snaps", snapping());
});

// Where something so many feet across fits the grid, while snapping is on. With no size, that is a corner.
export function snapped(at, feet = 0) {
  if (!snapping()) return at;
  const inset = feet && (Math.max(1, Math.round(feet / SQUARE)) % 2) * (SQUARE / 2);
  return onMap(at.map((along, axis) => {
    const [first, far] = [state.map.grid[axis] + inset, state.map.size[axis]];
    const nearest = first + Math.round((along - first) / SQUARE) * SQUARE;
    return nearest + SQUARE * ((nearest < 0) - (nearest > far));
  }));
}

let untouched = true;
let framed;

function wholeMapZoom() {
  const { x, y } = leaflet.getSize();
  const [width, height] = state.map.size;
  return zoomFor(Math.min(Math.max(x - 16, 50) / width, Math.max(y - 16, 50) / height, CLOSEST / 2));
}

function frame(own) {
  const whole = wholeMapZoom();
  Object.assign(leaflet.options, { minZoom: whole - 1, maxZoom: zoomFor(CLOSEST) });
  const close = own && container.clientWidth < NARROW && whole < zoomFor(READABLE);
  const zoom = close ? zoomFor(READABLE) : whole;
  const half = leaflet.getSize().divideBy(2 * pixelsPerFoot(zoom));
  const centre = [half.x, half.y].map((margin, axis) => {
    const far = state.map.size[axis];
    return close && far > 2 * margin ? Math.min(Math.max(own.at[axis], margin), far - margin) : far / 2;
  });
  leaflet.setView(toLatLng(centre), zoom, { reset: true });
}
const ownToken = () => tokenOf(element.dataset.seat);

// Whole zoom levels are made to match the picture's tiles. The view is reset only for another map or another scale.
watch(["map", "tokens"], () => {
  const { id, size, tiles } = state.map ?? {};
  const now = JSON.stringify([id, size, tiles?.width, Boolean(ownToken())]);
  if (now === framed) return;
  framed = now;
  if (!id) return;
  const scale = tiles ? tiles.width / size[0] / 2 ** (tiles.levels - 1) : 1;
  crs.transformation = new L.Transformation(scale, 0, scale, 0);
  untouched = true;
  leaflet.invalidateSize({ pan: false });
  frame(ownToken());
});

new ResizeObserver(() => {
  if (!state.map || !container.clientWidth) return;
  leaflet.invalidateSize({ animate: false });
  if (untouched) frame(ownToken());
}).observe(container);
for (const use of ["pointerdown", "wheel", "keydown"]) {
  element.addEventListener(use, () => (untouched = false), { capture: true, passive: true });
}

// Tokens follow a zoom as it happens. Lines are stretched with their layer, and drawn again afterwards.
const sizeTokens = ({ zoom }) => container.style.setProperty("--foot", `${pixelsPerFoot(zoom)}px`);

function sizeLines() {
  container.style.setProperty("--line-foot", `${pixelsPerFoot()}px`);
  container.classList.toggle("far", pixelsPerFoot() < 1.6);
  container.classList.toggle("near", pixelsPerFoot() > 9);
}
leaflet.on("zoomanim zoom viewreset", sizeTokens).on("zoomend viewreset", sizeLines);
sizeTokens({});
sizeLines();

export const bringIntoView = (at) => leaflet.panInside(toLatLng(at), { padding: [48, 48] });

element.addEventListener("click", ({ target }) => {
  const zoom = target.closest("[data-zoom]")?.dataset.zoom;
  if (zoom === "whole") frame();
  else if (zoom) leaflet.setZoom(leaflet.getZoom() + Number(zoom));
});
