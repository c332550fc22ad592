// Sets up the Leaflet map in feet, and draws lines, shapes and labels on it.
import { cloneTemplate, create, find } from "../../scripts/elements.js";
import { keep, recall } from "../../scripts/storage.js";
import { element, getMap } from "./state.js";

export const SQUARE = 5;
const ROOM_ABOVE = 100; // pixels that a label needs, to clear the controls
const UNDER_FOG = ["paper", "picture", "scenery", "grid", "props", "light", "reach"];
const LAYERS = [...UNDER_FOG, "fog", "walls", "marks", "sketch", "tokens", "doors", "labels"];

// Leaflet then places things with 2D transforms. With 3D ones each pin is a layer, and hundreds slow every frame.
Object.assign(L.Browser, { ie3d: true });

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
export const getExtent = () => L.latLngBounds([0, 0], toLatLng(getMap().size));
export const pixelsPerFoot = (zoom = leaflet.getZoom()) => crs.latLngToPoint(toLatLng([1, 0]), zoom).x;
/** @param {Place} at */
export const clamp = (at) => at.map((feet, axis) => Math.min(Math.max(feet, 0), getMap().size[axis]));
/** @param {Place | Points} points @returns {points is Place} */
const isPlace = (points) => typeof points[0] === "number";
/** Convert points, however deeply nested. @param {Points} points @returns {any[]} */
const toLatLngs = (points) => points.map((each) => (isPlace(each) ? toLatLng(each) : toLatLngs(each)));

/** @param {MouseEvent} event */
export function locate(event) {
  const { lat, lng } = leaflet.mouseEventToLatLng(event);
  return [lng, lat];
}

/** Give a layer a `trace` method that sets its points. @param {L.Polyline<GeoJSON.Geometry>} layer */
function addLayer(layer) {
  L.setOptions(layer, { interactive: false, fillRule: "nonzero", smoothFactor: 0.3 });
  /** @param {Points} points */
  const trace = (points) => layer.setLatLngs(toLatLngs(points));
  return Object.assign(layer.addTo(leaflet), { trace });
}
/** @param {string} className */
export const addLine = (className, pane = "sketch") => addLayer(L.polyline([], { className, pane }));
/** @param {string} className */
export const addShape = (className, pane = "sketch") => addLayer(L.polygon([], { className, pane }));

/** @param {Place} at @param {HTMLElement} html @param {string} pane */
export function addPin(at, html, pane) {
  const icon = L.divIcon({ html, className: "pin", iconSize: [0, 0] });
  return L.marker(toLatLng(at), { icon, pane, interactive: false, keyboard: false }).addTo(leaflet);
}

/** @param {Place} at @param {string} text */
export function addLabel(at, text, className = "") {
  const words = create("span", { className: `map-label ${className}`, textContent: text });
  words.classList.toggle("cramped", leaflet.latLngToContainerPoint(toLatLng(at)).y < ROOM_ABOVE);
  return addPin(at, words, "labels");
}

/** @param {string} pattern */
export const copyPattern = (pattern) => cloneTemplate(find(`template[data-pattern=${pattern}]`, element));

const snapButton = find("[data-snap]", element);
snapButton.setAttribute("aria-pressed", recall("board snaps") ?? true);
export const isSnapping = () => snapButton.getAttribute("aria-pressed") === "true";
snapButton.addEventListener("click", () => {
  snapButton.setAttribute("aria-pressed", String(!isSnapping()));
  keep("board snaps", isSnapping());
});

/** Snap something `feet` across to the grid. A point snaps to a corner or to the map's edge. @param {Place} at */
export function snap(at, feet = 0) {
  if (!isSnapping()) return at;
  const inset = feet && (Math.max(1, Math.round(feet / SQUARE)) % 2) * (SQUARE / 2);
  return clamp(at.map((along, axis) => {
    const [first, far] = [getMap().grid[axis] + inset, getMap().size[axis]];
    const nearest = first + Math.round((along - first) / SQUARE) * SQUARE;
    const onGrid = nearest + SQUARE * (Number(nearest < 0) - Number(nearest > far));
    const edge = along < far / 2 ? 0 : far;
    return !feet && Math.abs(edge - along) < Math.abs(onGrid - along) ? edge : onGrid;
  }));
}
