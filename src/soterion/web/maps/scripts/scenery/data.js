// The walls and scenery of the map that is shown. They are large and seldom change, so they are fetched by hash.
import { RETRY, fetchData } from "../requests.js";
import { state, watchValues } from "../state.js";
import { isInside } from "../geometry.js";

/** @type {Scenery} */
const EMPTY = { walls: [], windows: [], floors: [], ground: [], lights: [], props: [], labels: [], pins: [] };
let scenery = EMPTY;
/** @type {(() => void)[]} */
const watchers = [];

export const getScenery = () => scenery;
export const getWalls = () => scenery.walls;
/** Of two areas that overlap, the later one counts. @param {Place} at */
export const findGroundAt = (at) => scenery.ground.filter(({ corners }) => isInside(at, corners)).pop();

/** Call `draw` now, and when any of the fields changes. @param {() => void} draw @param {(keyof Scenery)[]} fields */
export function watchScenery(draw, fields = []) {
  let drawnFor = "";
  const drawIfChanged = () => {
    const before = drawnFor;
    drawnFor = JSON.stringify(fields.map((field) => scenery[field]));
    if (!fields.length || drawnFor !== before) draw();
  };
  watchers.push(drawIfChanged);
  drawIfChanged();
}

/** @param {Scenery} fresh */
function show(fresh) {
  scenery = fresh;
  watchers.forEach((draw) => draw());
}

async function fetchScenery(from = state.map?.walls) {
  if (!from || from !== state.map?.walls) return;
  const answer = await fetchData(from);
  if (!answer) setTimeout(fetchScenery, RETRY, from);
  else if (from === state.map?.walls) show(answer);
}

watchValues(["map"], () => [state.map?.id], () => show(EMPTY));
watchValues(["map"], () => [state.map?.walls], fetchScenery);
