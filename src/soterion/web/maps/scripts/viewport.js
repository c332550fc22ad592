// Pans and zooms the map. An update moves the view only for a new map or for the player's own token. The room's screen,
// which nobody pans, follows the tokens.
import { element, getMap, getToken, state, watch } from "./state.js";
import { container, crs, leaflet, pixelsPerFoot, toLatLng } from "./drawing.js";
import { find } from "../../scripts/elements.js";
import { measure } from "./geometry.js";

const CLOSEST = 32; // pixels a foot
const follows = Boolean(element.closest(".watched"));
const READABLE = follows ? innerHeight / 60 : 7; // at which a finger can take hold of a token, or a room can see it
const AROUND = 15; // feet beyond the outermost tokens
const NARROW = 520; // pixels across a phone's map
const ON_A_PHONE = { around: 4, smallest: 5.5 }; // feet beyond the outermost tokens, and the fewest pixels a foot
const AHEAD = 120; // pixels that stay in view beyond one's own token after it moves
const MARGIN = 8; // pixels
const UNDER_CONTROLS = 48; // pixels along each edge at which they float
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
const tools = find(".map-tools", element);
const measureSide = () => (getComputedStyle(tools).flexDirection === "column" ? UNDER_CONTROLS : MARGIN);

function measureRoom() {
  const { x, y } = leaflet.getSize();
  return [Math.max(x - 2 * measureSide(), 50), Math.max(y - measureTop() - MARGIN, 50)];
}
/** @param {number[]} feet */
const fitScale = (feet) => Math.min(...measureRoom().map((pixels, axis) => pixels / feet[axis]));

/** Put a place in the middle of the room that the controls leave. @param {number[]} at @param {number} scale */
function lookAt([x, y], scale) {
  // @ts-expect-error Leaflet's types lack `reset`, which redraws every layer for a changed scale.
  leaflet.setView(toLatLng([x, y - (measureTop() - MARGIN) / 2 / scale]), toZoom(scale), { reset: true });
}

/** @param {Token[]} tokens */
function findCorners(tokens) {
  return [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...tokens.map(({ at }) => at[axis]))));
}

/** @param {Token[]} tokens @param {number} around */
function fitTokens(tokens, around) {
  const [low, high] = findCorners(tokens);
  return fitScale(high.map((far, axis) => far - low[axis] + 2 * around));
}

/** One's own token and, nearest first, all others that fit on a phone with it. @param {Token} own */
function listNeighbors(own) {
  const fitting = [own];
  for (const token of [...state.tokens].sort((one, other) => measure(one.at, own.at) - measure(other.at, own.at))) {
    if (fitTokens([...fitting, token], ON_A_PHONE.around) >= ON_A_PHONE.smallest) fitting.push(token);
  }
  return fitting;
}

// A phone starts with the tokens near its own in view, and a larger screen with all of them.
function frame({ all = !inPlay, ifLost = false } = {}) {
  const { size } = getMap();
  const own = getOwnToken();
  const whole = Math.min(fitScale(size), CLOSEST / 2);
  const onPhone = own && container.clientWidth < NARROW;
  const tokens = onPhone ? listNeighbors(own) : state.tokens;
  const [low, high] = findCorners(tokens);
  const close = Math.min(READABLE, fitTokens(tokens, onPhone ? ON_A_PHONE.around : AROUND));
  const scale = all || !tokens.length ? whole : Math.max(whole, close);
  const [x, y] = measureRoom().map((pixels, axis) => {
    const [half, middle] = [pixels / scale / 2, (low[axis] + high[axis]) / 2];
    return size[axis] > 2 * half + 0.01 ? Math.min(Math.max(middle, half), size[axis] - half) : size[axis] / 2;
  });
  const isInView = () => tokens.every(({ at }) => leaflet.getBounds().pad(-0.04).contains(toLatLng(at)));
  if (ifLost && isInView() && scale < 1.4 * pixelsPerFoot()) return;
  Object.assign(leaflet.options, { minZoom: toZoom(whole / 2), maxZoom: toZoom(Math.max(CLOSEST, READABLE)) });
  lookAt([x, y], scale);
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
  const side = measureSide() + 2 * MARGIN;
  const padding = { paddingTopLeft: L.point(side, measureTop() + edge), paddingBottomRight: L.point(side, edge) };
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

/** Pan it `clear` pixels inside the edges. @param {Place} at @param {L.PanOptions & { clear?: number }} [options] */
export function bringIntoView(at, { clear = 56, ...options } = {}) {
  // What lies under the controls cannot be tapped, so the room above is counted from below them.
  const above = Math.min(measureTop() + clear - MARGIN, leaflet.getSize().y / 2);
  const paddingTopLeft = L.point(clear, Math.max(above, measureTop() + 3 * MARGIN));
  leaflet.panInside(toLatLng(at), { paddingTopLeft, padding: [clear, clear], ...options });
}

/** @param {Token} own */
function findNearestFoe(own) {
  const foes = state.tokens.filter(({ id }) => state.figures[id].side === "foe");
  const standing = foes.filter(({ id }) => state.figures[id].status === "standing");
  return standing.sort((one, other) => measure(one.at, own.at) - measure(other.at, own.at))[0];
}

// One's own token is kept clear of the edges when it moves. When its slot comes it is shown with the nearest foe.
watch(["tokens", "turn"], () => {
  const own = getOwnToken();
  const [before, due] = [ownPlace, own && own.id === state.turn?.actor];
  ownPlace = own && { at: String(own.at), due };
  if (!own || !before || !container.clientWidth) return;
  const comesUp = due && !before.due;
  const foe = comesUp && findNearestFoe(own);
  if (foe) bringIntoView(foe.at, { animate: false });
  if (comesUp) bringIntoView(own.at);
  else if (String(own.at) !== before.at) bringIntoView(own.at, { clear: AHEAD });
});

/** Switch between the tokens and the whole map, or as much of it as is known. @param {Place[]} [known] its corners */
export function toggleWhole(known) {
  if (showingAll || !known) return frame({ all: !showingAll });
  const [low, high] = known;
  const scale = Math.min(fitScale(high.map((far, axis) => far - low[axis])), CLOSEST / 2);
  lookAt(high.map((far, axis) => (far + low[axis]) / 2), scale);
  showingAll = true;
}

const enlarge = find("[data-enlarge]", element);
enlarge.hidden = !element.closest(".desk");
enlarge.addEventListener("click", () => {
  enlarge.setAttribute("aria-pressed", String(element.closest(".desk")?.classList.toggle("wide-map")));
  untouched = true; // so that it is framed afresh at its new size
});
