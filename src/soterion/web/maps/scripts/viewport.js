// Pans and zooms the map. An update moves the view only for a new map or for the player's own token. The room's screen,
// which nobody pans, follows the tokens.
import { element, getMap, getToken, state, watch } from "./state.js";
import { container, crs, leaflet, pixelsPerFoot, toLatLng } from "./drawing.js";
import { find, on } from "../../scripts/elements.js";
import { measure } from "./geometry.js";

const CLOSEST = 32; // pixels a foot
const follows = Boolean(element.closest(".watched"));
const READABLE = follows ? innerHeight / 60 : 7; // at which a finger can take hold of a token, or a room can see it
const AROUND = 15; // feet beyond the outermost tokens
const NARROW = 520;
const MARGIN = 8; // pixels
const UNDER_CONTROLS = 48; // pixels along the top, where they float
const inPlay = follows || Boolean(element.closest(".desk"));
let untouched = false;
let showingAll = false;
let framedMap = "";
let framedSize = L.point(0, 0);
/** @type {{ at: string, due?: boolean } | undefined} */
let ownPlace;

/** @param {number} pixels */
const toZoom = (pixels) => Math.log2(pixels / pixelsPerFoot(0));
const getOwnToken = () => getToken(element.dataset.seat);
const controls = find(".map-controls", element);
const measureTop = () => (getComputedStyle(controls).position === "static" ? MARGIN : UNDER_CONTROLS);

function measureRoom() {
  const { x, y } = leaflet.getSize();
  return [Math.max(x - 2 * MARGIN, 50), Math.max(y - measureTop() - MARGIN, 50)];
}
/** @param {number[]} feet */
const fitScale = (feet) => Math.min(...measureRoom().map((pixels, axis) => pixels / feet[axis]));

// A phone starts close to its own token, and a larger screen with all the tokens in view.
function frame({ all = !inPlay, ifLost = false } = {}) {
  const { size } = getMap();
  const own = getOwnToken();
  const whole = Math.min(fitScale(size), CLOSEST / 2);
  const tokens = own && container.clientWidth < NARROW ? [own] : state.tokens;
  const [low, high] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...tokens.map(({ at }) => at[axis]))));
  const close = Math.min(READABLE, fitScale(high.map((far, axis) => far - low[axis] + 2 * AROUND)));
  const scale = all || !tokens.length ? whole : Math.max(whole, close);
  const [x, y] = measureRoom().map((pixels, axis) => {
    const [half, middle] = [pixels / scale / 2, (low[axis] + high[axis]) / 2];
    return size[axis] > 2 * half + 0.01 ? Math.min(Math.max(middle, half), size[axis] - half) : size[axis] / 2;
  });
  const isInView = () => tokens.every(({ at }) => leaflet.getBounds().pad(-0.04).contains(toLatLng(at)));
  if (ifLost && isInView() && scale < 1.4 * pixelsPerFoot()) return;
  Object.assign(leaflet.options, { minZoom: toZoom(whole / 2), maxZoom: toZoom(Math.max(CLOSEST, READABLE)) });
  // @ts-expect-error Leaflet's types lack `reset`, which redraws every layer for a changed scale.
  leaflet.setView(toLatLng([x, y - (measureTop() - MARGIN) / 2 / scale]), toZoom(scale), { reset: true });
  [framedSize, showingAll] = [leaflet.getSize(), scale === whole];
}

// Whole zoom levels are made to match the picture's tiles.
watch(["map", "tokens"], () => {
  const { id, size, tiles } = state.map ?? {};
  const now = JSON.stringify([id, size, tiles?.width, Boolean(getOwnToken())]);
  if (now === framedMap) return follows && id && frame({ ifLost: true });
  framedMap = now;
  if (!size) return;
  const scale = tiles ? tiles.width / size[0] / 2 ** (tiles.levels - 1) : 1;
  crs.transformation = new L.Transformation(scale, 0, scale, 0);
  untouched = true;
  leaflet.invalidateSize({ pan: false });
  frame();
});

/** Pan, and zoom out if need be, until these tokens show. @param {Token[]} tokens */
function keepInView(tokens) {
  const bounds = L.latLngBounds(tokens.map(({ at }) => toLatLng(at)));
  const edge = 3 * MARGIN;
  const padding = { paddingTopLeft: L.point(edge, measureTop() + edge), paddingBottomRight: L.point(edge, edge) };
  leaflet.fitBounds(bounds, { ...padding, maxZoom: leaflet.getZoom(), animate: false });
}

// The panels beside the map grow and shrink a little with each slot, which moves it only if they would hide a token.
new ResizeObserver(() => {
  if (!state.map || !container.clientWidth) return;
  const shown = state.tokens.filter(({ at }) => leaflet.getBounds().contains(toLatLng(at)));
  const { x, y } = leaflet.invalidateSize({ pan: false }).getSize();
  if (untouched && (!inPlay || x !== framedSize.x || Math.abs(y - framedSize.y) > y / 4)) frame();
  else if (inPlay && shown.some(({ at }) => !leaflet.getBounds().contains(toLatLng(at)))) keepInView(shown);
}).observe(container);

for (const use of ["pointerdown", "wheel", "keydown"]) {
  element.addEventListener(use, () => (untouched = false), { capture: true, passive: true });
}
leaflet.on("movestart", () => (showingAll = false));

/** Tokens follow a zoom as it happens, and lines after it. @param {{ zoom?: number, type?: string }} event */
const sizeTokens = ({ zoom }) => container.style.setProperty("--foot", `${pixelsPerFoot(zoom)}px`);

function sizeLines() {
  container.style.setProperty("--line-foot", `${pixelsPerFoot()}px`);
  container.classList.toggle("far", pixelsPerFoot() < 1.6);
  container.classList.toggle("small", pixelsPerFoot() < 4);
  container.classList.toggle("near", pixelsPerFoot() > 9);
}
leaflet.on("zoomanim zoom viewreset", sizeTokens).on("zoomend viewreset", sizeLines);
sizeTokens({});
sizeLines();

/** @param {Place} at @param {L.PanOptions} [options] */
export const bringIntoView = (at, options) => leaflet.panInside(toLatLng(at), { padding: [56, 56], ...options });

/** @param {Token} own */
function findNearestFoe(own) {
  const foes = state.tokens.filter(({ id }) => state.figures[id].side === "foe");
  const standing = foes.filter(({ id }) => state.figures[id].status === "standing");
  return standing.sort((one, other) => measure(one.at, own.at) - measure(other.at, own.at))[0];
}

// One's own token is kept in view when it moves. When its slot comes it is found again, with the nearest foe.
watch(["tokens", "turn"], () => {
  const own = getOwnToken();
  const [before, due] = [ownPlace, own && own.id === state.turn?.actor];
  ownPlace = own && { at: String(own.at), due };
  if (!own || !before || !container.clientWidth) return;
  const comesUp = due && !before.due;
  const foe = comesUp && findNearestFoe(own);
  if (foe) bringIntoView(foe.at, { animate: false });
  if (comesUp || String(own.at) !== before.at) bringIntoView(own.at);
});

on("click", ".board [data-zoom]", ({ dataset: { zoom } }) => {
  if (zoom === "whole") frame({ all: !showingAll });
  else if (zoom) leaflet.setZoom(leaflet.getZoom() + Number(zoom));
});

const enlarge = find("[data-enlarge]", element);
enlarge.hidden = !element.closest(".desk");
enlarge.addEventListener("click", () => {
  enlarge.setAttribute("aria-pressed", String(element.closest(".desk")?.classList.toggle("wide-map")));
  untouched = true; // so that it is framed afresh at its new size
});
