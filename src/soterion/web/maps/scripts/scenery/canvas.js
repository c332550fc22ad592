// A canvas that is stretched over the whole map.
import { ensure } from "../../../scripts/elements.js";
import { getMap } from "../state.js";
import { getExtent, leaflet } from "../drawing.js";

const FINEST = 1400; // pixels along the canvas

/** @param {string} pane @param {string} className @param {number} sharpest Pixels a foot, on a small map. */
export function makeCanvas(pane, className, sharpest) {
  const canvas = document.createElement("canvas");
  const pen = ensure(canvas.getContext("2d"));
  // @ts-expect-error Leaflet's types ask for SVG, but the overlay only positions the element that it is given.
  const overlay = L.svgOverlay(canvas, L.latLngBounds([0, 0], [1, 1]), { pane, className });
  return {
    /** Show it blank, and return a pen that draws on it in feet. */
    begin() {
      const [width, height] = getMap().size;
      const scale = Math.min(sharpest, FINEST / Math.max(width, height));
      Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
      pen.scale(canvas.width / width, canvas.height / height);
      overlay.setBounds(getExtent()).addTo(leaflet);
      return pen;
    },
    hide: () => void overlay.remove(),
  };
}
