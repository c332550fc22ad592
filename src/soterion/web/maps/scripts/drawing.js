// Sets up the Leaflet map in feet, and draws lines, shapes and labels on it.
import { cloneTemplate, find } from "../../scripts/elements.js";
import { keep, recall } from "../../scripts/storage.js";
import { currentMap, element } from "./state.js";

export const SQUARE = 5;
const ROOM_ABOVE = 100; // pixels that a label needs, to clear the controls
const LAYERS = ["paper", "picture", "grid", "reach", "fog", "walls", "marks", "sketch", "tokens", "doors", "labels"];

export const container = find(".ground", element);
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
LAYERS.forEach((name, order) => (leaflet.createPane(name).style.zIndex = String(400 + order)));

/** @param {Place} at */
export const toLatLng = ([x, y]) => L.latLng(y, x);
export const extent = () => L.latLngBounds([0, 0], toLatLng(currentMap().size));
export const pixelsPerFoot = (zoom = leaflet.getZoom()) => crs.latLngToPoint(toLatLng([1, 0]), zoom).x;
/** @param {Place} at */
export const onMap = (at) => at.map((feet, axis) => Math.min(Math.max(feet, 0), currentMap().size[axis]));
/** @param {Place | Points} points @returns {points is Place} */
const isPlace = (points) => typeof points[0] === "number";
/** Convert points, however deeply nested. @param {Points} points @returns {any[]} */
const nested = (points) => points.map((each) => (isPlace(each) ? toLatLng(each) : nested(each)));

/** @param {MouseEvent} event */
export function placeOf(event) {
  const { lat, lng } = leaflet.mouseEventToLatLng(event);
  return [lng, lat];
}

/**
 * Add a line or shape to the map. Its `trace` method gives it new points.
 * @param {"line" | "shape"} kind @param {Points} points @param {string} className @param {string} pane
 */
function addLayer(kind, points, className, pane) {
  /** @type {L.PolylineOptions} */
  const options = { className, pane, interactive: false, fillRule: "nonzero", smoothFactor: 0.3 };
  const layer = kind === "line" ? L.polyline(nested(points), options) : L.polygon(nested(points), options);
  /** @param {Points} fresh */
  const trace = (fresh) => layer.setLatLngs(nested(fresh));
  return Object.assign(layer.addTo(leaflet), { trace });
}
/** @param {Points} points @param {string} className */
export const line = (points, className, pane = "sketch") => addLayer("line", points, className, pane);
/** @param {Points} points @param {string} className */
export const shape = (points, className, pane = "sketch") => addLayer("shape", points, className, pane);

/** @param {Place} at @param {HTMLElement} html @param {string} pane */
export function pin(at, html, pane) {
  const icon = L.divIcon({ html, className: "pin", iconSize: [0, 0] });
  return L.marker(toLatLng(at), { icon, pane, interactive: false, keyboard: false }).addTo(leaflet);
}

/** @param {Place} at @param {string} text */
export function label(at, text, className = "") {
  const words = Object.assign(document.createElement("span"), { className: `map-label ${className}` });
  words.textContent = text;
  words.classList.toggle("cramped", leaflet.latLngToContainerPoint(toLatLng(at)).y < ROOM_ABOVE);
  return pin(at, words, "labels");
}

/** @param {string} pattern */
export function copyOf(pattern) {
  return cloneTemplate(find(`template[data-pattern=${pattern}]`, element));
}

const snap = find("[data-snap]", element);
snap.setAttribute("aria-pressed", recall("board snaps") ?? true);
export const snapping = () => snap.getAttribute("aria-pressed") === "true";
snap.addEventListener("click", () => {
  snap.setAttribute("aria-pressed", String(!snapping()));
  keep("board snaps", snapping());
});

/**
 * Snap something `feet` across to the grid, if snapping is on. With no size, snap to a corner or to the map's edge,
 * which need not lie on the grid.
 * @param {Place} at
 */
export function snapped(at, feet = 0) {
  if (!snapping()) return at;
  const inset = feet && (Math.max(1, Math.round(feet / SQUARE)) % 2) * (SQUARE / 2);
  return onMap(at.map((along, axis) => {
    const [first, far] = [currentMap().grid[axis] + inset, currentMap().size[axis]];
    const nearest = first + Math.round((along - first) / SQUARE) * SQUARE;
    const onGrid = nearest + SQUARE * (Number(nearest < 0) - Number(nearest > far));
    const edge = along < far / 2 ? 0 : far;
    return !feet && Math.abs(edge - along) < Math.abs(onGrid - along) ? edge : onGrid;
  }));
}
