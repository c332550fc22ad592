// Shades where the current fighter can walk and run. This is costly, so only those who may move it ask.
import { makeQuery } from "./requests.js";
import { getToken, state, watchValues } from "./state.js";
import { addShape } from "./drawing.js";
import { mayMove } from "./tokens.js";
import { debounce } from "../../scripts/timers.js";

const AFTER_THE_PUSH = 80; // ms, so that the other screens get their update first
const [run, walk] = [addShape("can-run", "reach"), addShape("can-walk", "reach")];
let asked = 0;

const ground = makeQuery("ground", (answer, newest) => {
  if (!newest) return;
  run.trace(answer?.run.map((corners) => [corners]) ?? []);
  walk.trace(answer?.walk.map((corners) => [corners]) ?? []);
});
const findMover = () => state.turn && mayMove(state.turn.actor) && getToken(state.turn.actor);
const askLater = debounce(() => ground.ask({ actor: state.turn?.actor, count: asked++ }));

function listCauses() {
  const token = findMover();
  return token ? [state.turn, token.at, state.figures[token.id]?.tags, state.doors, state.map?.walls] : [];
}

watchValues(["turn", "tokens", "figures", "doors", "map"], listCauses, () => {
  [run, walk].forEach((each) => each.trace([]));
  ground.stop();
  askLater(findMover() ? AFTER_THE_PUSH : null);
});
