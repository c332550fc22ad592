// Shades where the current fighter can walk and run. This is costly, so only those who may move it ask.
import { makeQuery } from "./requests.js";
import { state, tokenOf, watch } from "./state.js";
import { shape } from "./drawing.js";
import { mayMove } from "./tokens.js";

const AFTER_THE_PUSH = 80; // ms, so that the other screens get their update first
const [run, walk] = [shape([], "can-run", "reach"), shape([], "can-walk", "reach")];
let drawnFor = "";
let pause = 0;
let asked = 0;

/** @param {BoardReplies["ground"] | null} answer */
function draw(answer) {
  run.trace(answer?.run.map((corners) => [corners]) ?? []);
  walk.trace(answer?.walk.map((corners) => [corners]) ?? []);
}
const ground = makeQuery("ground", (answer, newest) => newest && draw(answer));

watch(["turn", "tokens", "figures", "doors", "map"], () => {
  const { turn, doors, map, figures } = state;
  const token = turn && mayMove(turn.actor) && tokenOf(turn.actor);
  const now = token ? JSON.stringify([turn, token.at, figures[token.id]?.tags, doors, map?.walls]) : "";
  if (now === drawnFor) return;
  drawnFor = now;
  draw(null);
  ground.stop();
  clearTimeout(pause);
  if (token) pause = setTimeout(() => ground.ask({ actor: token.id, count: asked++ }), AFTER_THE_PUSH);
});
