// The map's picture, in tiles. Under fog, a tile is fetched again only when more or less of it has been seen.
import { RETRY } from "./requests.js";
import { state, watch } from "./state.js";
import { getExtent, leaflet } from "./drawing.js";

/** @type {Map<HTMLImageElement, L.Coords>} */
const shown = new Map();
/** @type {L.GridLayer | undefined} */
let layer;
let layerFor = "";
// The view moves to a new map before its layer is replaced, so the old layer must keep its own `tiles` until then.
/** @type {Tiles | null | undefined} */
let tiles;

/** @param {HTMLImageElement} image @param {L.Coords} coords */
function fill(image, { z, x, y }) {
  if (!tiles) return;
  const { url, stamps } = tiles;
  const stamp = stamps?.[z][y]?.[x] ?? "";
  image.hidden = Boolean(stamps && !stamp);
  const source = L.Util.template(url, { z, x, y, stamp });
  if (image.hidden) image.removeAttribute("src");
  else if (image.getAttribute("src") !== source) image.src = source;
}

/** @param {L.Coords} coords */
function createTile(coords) {
  const image = Object.assign(new Image(), { alt: "" });
  image.onerror = () => {
    image.removeAttribute("src");
    setTimeout(() => shown.has(image) && fill(image, coords), RETRY);
  };
  shown.set(image, coords);
  fill(image, coords);
  return image;
}

watch(["map"], () => {
  const { id, size } = state.map ?? {};
  tiles = state.map?.tiles;
  const now = tiles ? String([id, size, tiles.url]) : "";
  if (now === layerFor) return shown.forEach((coords, image) => fill(image, coords));
  layerFor = now;
  layer?.remove();
  shown.clear();
  if (!tiles) return;
  const zooms = { minZoom: -Infinity, minNativeZoom: 0, maxNativeZoom: tiles.levels - 1, updateWhenZooming: false };
  layer = L.gridLayer({ ...zooms, pane: "picture", tileSize: tiles.size, bounds: getExtent() });
  Object.assign(layer, { createTile }).on("tileunload", ({ tile }) => shown.delete(tile)).addTo(leaflet);
});
