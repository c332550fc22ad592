// The default tool: dragging and turning tokens, tapping a foe, and opening the menus of things.
import { openDialog } from "../../scripts/dialog.js";
import { find } from "../../scripts/elements.js";
import { act, fetchData, formatPlace, makeQuery, makeUrl } from "./requests.js";
import { element, getToken, narrator, state, watch } from "./state.js";
import { addLabel, addLine, clamp, isSnapping, snap } from "./drawing.js";
import { findAttack, findTokenId, findTokenNear, getPose, hold, mayMove, pick } from "./tokens.js";
import { tapThing } from "./things.js";
import { addTool, setHint } from "./tools.js";

const PUSH_WAIT = 2000;
const EIGHTH = 45;
/** @type {Record<string, number>} */
const TURNS = { "[": -EIGHTH, "]": EIGHTH, q: -EIGHTH, e: EIGHTH };
const PACES = { free: "", walk: " · walk", run: " · run", "too far": " · too far", fall: " · into a pit" };
const [routeEdge, route] = [addLine("route-edge"), addLine("route")];
/** @type {L.Marker | null} */
let routeLabel = null;
/** @type {Node | null} */
let described = null;
/** @type {Place[] | null} */
let shownPath = null;
let walker = "";

/** @param {Place[]} points */
function drawRoute(points = [], text = "", pace = "") {
  shownPath = pace === "too far" ? null : points.slice(1);
  routeEdge.trace(points);
  route.trace(points).getElement()?.setAttribute("data-pace", pace);
  routeLabel?.remove();
  routeLabel = text ? addLabel(points[points.length - 1], text, `above ${pace.replace(" ", "-")}`) : null;
}

const way = makeQuery("way", (answer) => {
  const [from, to] = [getToken(walker)?.at, getPose(walker)?.at];
  if (!answer || !from || !to) drawRoute();
  else if (answer.path) drawRoute([from, ...answer.path], `${answer.feet} ft${PACES[answer.pace]}`, answer.pace);
  else drawRoute([from, to], answer.why, "too far");
});

function forgetRoute() {
  way.stop();
  drawRoute();
}

/** Tell whether a token is placed, not walked. @param {string} id @param {ToolInput} input @param {boolean} placing */
function isLifted(id, { shift }, placing) {
  const waits = state.turn && state.turn.actor !== id;
  return narrator && (placing || shift || waits || !state.map?.inPlay || state.figures[id]?.status !== "standing");
}

/**
 * Send a move. The token stays where it was dropped until the server's update comes, or goes back if refused.
 * @param {string} id @param {Pose} pose @param {boolean} lifted @param {string} slot @param {Place[] | null} [known]
 */
async function send(id, pose, lifted, slot, known) {
  const [before, at, facing] = [getToken(id), pose.at && formatPlace(pose.at), pose.facing];
  if (!before) return hold(id);
  hold(id, pose);
  // With no way round the walls, the straight line is tried, so that the table says what is wrong with it.
  const path = at && !lifted ? known ?? (await fetchData(makeUrl("way", { actor: id, to: at })))?.path : null;
  const placed = { do: "place", map: state.map?.id, target: id, at, facing };
  const moved = { do: "move", actor: id, path, to: path ? null : at, facing, "shown.slot": slot };
  const done = await act(lifted ? placed : moved);
  const letGo = () => getPose(id) === pose && hold(id);
  if (!done || JSON.stringify(getToken(id)) !== JSON.stringify(before)) return letGo();
  document.addEventListener("updated", letGo, { once: true });
  setTimeout(letGo, PUSH_WAIT);
}

const getSlot = () => state.turn?.slot ?? "none";

/** @param {Token} token @param {Place} grabbed @param {boolean} placing @returns {Drag} */
function dragToken({ id, at: from, size }, grabbed, placing) {
  const slot = getSlot();
  let to = from;
  let drawn = "";
  return {
    move(at, input) {
      const free = clamp(at.map((feet, axis) => feet + from[axis] - grabbed[axis]));
      to = input.fine ? free : snap(free, size);
      const lifted = isLifted(id, input, placing);
      // Most moves of the pointer stay within one square, and need neither a new route nor a new frame.
      if (drawn === `${to} ${lifted}`) return;
      drawn = `${to} ${lifted}`;
      hold(id, { at: to });
      walker = id;
      if (lifted) forgetRoute();
      else way.ask({ actor: id, to: formatPlace(to) });
    },
    drop(_at, input) {
      const known = shownPath?.length && formatPlace(shownPath.slice(-1)[0]) === formatPlace(to) ? shownPath : null;
      forgetRoute();
      if (formatPlace(to) === formatPlace(from)) return hold(id);
      send(id, { at: to }, isLifted(id, input, placing), slot, known);
      pick(id);
    },
    cancel() {
      forgetRoute();
      hold(id);
    },
  };
}

/** @param {Token} token @param {boolean} placing @returns {Drag} */
function turnToken({ id, at: [x, y] }, placing) {
  const slot = getSlot();

  /** @param {Place} at */
  function faceTowards([east, south]) {
    const notch = isSnapping() ? EIGHTH : 1;
    return { facing: (Math.round((Math.atan2(east - x, y - south) * 180) / Math.PI / notch) * notch + 360) % 360 };
  }
  return {
    move: (at) => hold(id, faceTowards(at)),
    drop: (at, input) => send(id, faceTowards(at), isLifted(id, input, placing), slot),
    cancel: () => hold(id),
  };
}

/** @param {string} id @param {string} [why] */
function describe(id, why) {
  const { name, looks, tags } = state.figures[id];
  const takeOff = () => act({ do: "place", map: state.map?.id, target: id, off: true }).then(() => setHint());
  setHint([name, looks, ...tags, why].filter(Boolean).join(" · "), narrator ? { "Take off the map": takeOff } : {});
  described = find(".map-hint", element).firstChild;
}
// The description of a token may now be out of date.
watch(["tokens", "figures", "turn"], () => described?.isConnected && setHint());

/** @param {boolean} placing @returns {Tool} */
const makeMovingTool = (placing) => ({
  movesTokens: true,
  tap(at, { target }) {
    // The handle lies over whoever is being faced.
    const id = (target.closest(".handle") && findTokenNear(at)?.id) || findTokenId(target);
    const attack = id && !placing ? findAttack(id) : null;
    if (tapThing(target)) return setHint();
    setHint(target.closest("[data-marker]")?.title);
    const trades = id && state.figures[id]?.merchant && !(narrator || state.turn || mayMove(id));
    if (trades) return openDialog(`trade?with=${id}`);
    if (attack && !attack.dataset.why) return attack.click();
    pick(id);
    if (id && getToken(id)) describe(id, attack?.dataset.why);
  },
  grab(at, { target }) {
    const token = getToken(findTokenId(target));
    if (!token || !mayMove(token.id)) return null;
    return target.closest(".handle") ? turnToken(token, placing) : dragToken(token, at, placing);
  },
  key(key, input) {
    const token = getToken(findTokenId(input.target));
    if (!TURNS[key] || !token || !mayMove(token.id) || getPose(token.id)) return false;
    const facing = ((token.facing ?? 0) + TURNS[key] + 360) % 360;
    send(token.id, { facing }, isLifted(token.id, input, placing), getSlot());
    return true;
  },
});

addTool({ label: "Move", icon: "M6 3l12 9-5.5 1.2L10 19z", ...makeMovingTool(false) }, { first: true });
if (narrator) {
  const icon = "M12 21s-6-6-6-11a6 6 0 0 1 12 0c0 5-6 11-6 11zM12 8a2 2 0 1 0 .01 0";
  const hint = "Drag anyone anywhere, through walls and at no cost.";
  const button = addTool({ label: "Place", icon, hint, ...makeMovingTool(true) });
  watch(["map"], () => (button.hidden = !state.map?.inPlay));
}
