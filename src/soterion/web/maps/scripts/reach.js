// Outlines where the current fighter can walk and run. This is costly, so only those who may move it ask.
import { makeQuery } from "./requests.js";
import { getToken, state, watchValues } from "./state.js";
import { tracePolygons } from "./geometry.js";
import { makeCanvas } from "./scenery/canvas.js";
import { mayMove } from "./tokens.js";
import { debounce } from "../../scripts/timers.js";

const AFTER_THE_PUSH = 80; // ms, so that the other screens get their update first
const RIM_FEET = 0.5;
const canvas = makeCanvas("reach", "reach", 6);
let asked = 0;
let stale = false;

/**
 * Draw the rim of overlapping polygons, by stroking them all and then clearing their insides.
 * @param {CanvasRenderingContext2D} pen @param {Place[][]} polygons @param {string} color
 */
function drawRim(pen, polygons, color) {
  const path = new Path2D(tracePolygons(polygons));
  Object.assign(pen, { globalCompositeOperation: "source-over", strokeStyle: color, lineJoin: "round" });
  pen.lineWidth = 3 * RIM_FEET;
  pen.stroke(path);
  Object.assign(pen, { globalCompositeOperation: "destination-out", lineWidth: RIM_FEET });
  pen.fill(path);
  pen.stroke(path);
}

const ground = makeQuery("ground", (answer, newest) => {
  if (!newest) return;
  if (!state.map || !(answer?.run.length || answer?.walk.length)) return canvas.hide();
  const pen = canvas.begin();
  drawRim(pen, answer.run, "#eba21f");
  drawRim(pen, answer.walk, "#14b393");
});
const findMover = () => state.turn && mayMove(state.turn.actor) && getToken(state.turn.actor);
const askLater = debounce(() => {
  stale = false;
  ground.ask({ actor: state.turn?.actor, count: asked++ });
});

function listCauses() {
  const token = findMover();
  return token ? [state.turn, token.at, state.figures[token.id]?.tags, state.doors, state.map?.walls] : [];
}

watchValues(["turn", "tokens", "figures", "doors", "map"], listCauses, () => {
  canvas.hide();
  ground.stop();
  stale = true;
  askLater(findMover() ? AFTER_THE_PUSH : null);
});
// When the tokens come early, the server is still drawing the rest, so the question waits for that.
document.addEventListener("updating", () => askLater(null));
document.addEventListener("updated", () => stale && askLater(findMover() ? AFTER_THE_PUSH : null));
