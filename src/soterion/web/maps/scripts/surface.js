// The Leaflet map in feet: its view, its layers, and drawing on it.
import { keep, recall } from "../../scripts/storage.js";
import { element, state } from "./state.js";

export const SQUARE = 5;
const ROOM_ABOVE = 100; // pixels that a label needs, to clear the controls
const LAYERS = ["paper", "picture", "grid", "reach", "fog", "walls", "marks", "sketch", "tokens", "doors", "labels"];

export const container = element.querySelector(".ground");
export const crs = L.extend({}, L.CRS.Simple, { transformation: new L.Transformation(1, 0, 1, 0) });
export const leaflet = L.map(container, {
  crs,
  zoomSnap: 0,
  zoomDelta: 0.5,
  wheelPxPerZoomLevel: 140,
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
  words.classList.toggle("cramped", leaflet.latLngToContainerPoint(toLatLng(at)).y < ROOM_ABOVE);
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

// Where something so many feet across fits the grid, while snapping is on. With no size, that is a corner
// or the map's edge, which need not lie on the grid.
export function snapped(at, feet = 0) {
  if (!snapping()) return at;
  const inset = feet && (Math.max(1, Math.round(feet / SQUARE)) % 2) * (SQUARE / 2);
  return onMap(at.map((along, axis) => {
    const [first, far] = [state.map.grid[axis] + inset, state.map.size[axis]];
    const nearest = first + Math.round((along - first) / SQUARE) * SQUARE;
    const onGrid = nearest + SQUARE * ((nearest < 0) - (nearest > far));
    const edge = along < far / 2 ? 0 : far;
    return !feet && Math.abs(edge - along) < Math.abs(onGrid - along) ? edge : onGrid;
  }));
}
