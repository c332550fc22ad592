// Draws rock, floors and ground, as one SVG picture that is measured in feet.
import { clone, find } from "../../../scripts/elements.js";
import { state, watchValues } from "../state.js";
import { container, copyPattern, getExtent, leaflet } from "../drawing.js";
import { measureArea, tracePolygons } from "../geometry.js";
import { getScenery, watchScenery } from "./data.js";

const [sheet] = copyPattern("scenery").getElementsByTagName("svg");
const patches = find(".patches", sheet);
const blankPatch = patches.removeChild(find("g", patches));
const overlay = L.svgOverlay(sheet, L.latLngBounds([0, 0], [1, 1]), { pane: "scenery" });

watchValues(["map"], () => [state.map?.size, state.map?.grid], () => {
  if (!state.map) return;
  const { size, grid } = state.map;
  sheet.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  find("#flagstones", sheet).setAttribute("patternTransform", `translate(${grid})`);
  overlay.setBounds(getExtent()).addTo(leaflet);
});

/** Draw their union, for which all must wind the same way. @param {Element} group @param {Place[][]} polygons */
function trace(group, polygons) {
  const path = tracePolygons(polygons.map((each) => (measureArea(each) < 0 ? [...each].reverse() : each)));
  for (const each of group.children) each.setAttribute("d", path);
}

watchScenery(() => {
  const { floors } = getScenery();
  container.classList.toggle("floored", floors.length > 0);
  trace(find(".floors", sheet), floors);
}, ["floors"]);

// Neighbors of one kind are drawn as one, with a single rim.
watchScenery(() => {
  /** @type {{ kind: string, polygons: Place[][] }[]} */
  const runs = [];
  for (const { kind, corners } of getScenery().ground) {
    if (runs[runs.length - 1]?.kind !== kind) runs.push({ kind, polygons: [] });
    runs[runs.length - 1].polygons.push(corners);
  }
  patches.replaceChildren(...runs.map(({ kind, polygons }) => {
    const group = clone(blankPatch);
    group.setAttribute("data-ground", kind);
    find(".texture", group).setAttribute("fill", `url(#${kind}-texture)`);
    trace(group, polygons);
    return group;
  }));
}, ["ground"]);
