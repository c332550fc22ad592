// Where the fighter whose slot it is can walk and run. It is costly to work out, so only who moves it asks.
import { follower } from "./asking.js";
import { state, tokenOf, watch } from "./state.js";
import { shape } from "./surface.js";
import { mayMove } from "./tokens.js";

const AFTER_THE_PUSH = 80; // ms, in which the other screens are told
const [run, walk] = [shape([], "can-run", "reach"), shape([], "can-walk", "reach")];
let drawnFor, pause;
let asked = 0;

function draw(answer) {
  run.trace(answer?.run.map((corners) => [corners]) ?? []);
  walk.trace(answer?.walk.map((corners) => [corners]) ?? []);
}
const ground = follower("ground", (answer, newest) => newest && draw(answer));

watch(["turn", "tokens", "figures", "doors", "map"], () => {
  const { turn, doors, map, figures } = state;
  const token = turn && mayMove(turn.actor) && tokenOf(turn.actor);
  const now = token && JSON.stringify([turn, token.at, figures[token.id].tags, doors, map.walls]);
  if (now === drawnFor) return;
  drawnFor = now;
  draw(null);
  ground.stop();
  clearTimeout(pause);
  if (token) pause = setTimeout(() => ground.ask({ actor: token.id, count: asked++ }), AFTER_THE_PUSH);
});
