// The tokens, and what is shown on them.
import { ensure, find } from "../../scripts/elements.js";
import { element, getToken, narrator, state, watch } from "./state.js";
import { addPin, copyPattern, toLatLng } from "./drawing.js";
import { measure } from "./geometry.js";

const POINTS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
/** @type {Map<string, { node: HTMLElement, marker: L.Marker }>} */
const drawn = new Map();
/** @type {Map<string, Pose>} */
const held = new Map();
/** @type {string | undefined} */
let picked;

/** @param {Element} target */
export const findTokenId = (target) => target.closest("[data-token]")?.dataset.token;
/** @param {string} id */
export const findAttack = (id) => document.querySelector(`button[data-target="${id}"]`);
/** @param {string} [id] */
export const mayMove = (id) => narrator || id === element.dataset.seat;

/** Return the token that shows a turning handle: the one last picked, one's own, or the current fighter's. */
const findChosen = () => [picked, element.dataset.seat, state.turn?.actor].find((id) => getToken(id) && mayMove(id));

/** @param {Place} place */
export const findTokenNear = (place) => state.tokens.find(({ at, size }) => measure(at, place) <= size / 2);

/** @param {HTMLElement} node @param {string} text */
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Token} token */
const isDown = ({ id }) => state.figures[id].status !== "standing";

/** List the tokens that would hide one who is down, the largest first. @param {Token} token */
function listAbove(token) {
  if (!isDown(token)) return [];
  /** @param {Token} other */
  const isAbove = (other) => !isDown(other) || other.id > token.id;
  const covering = state.tokens.filter((other) => isAbove(other) && measure(other.at, token.at) < other.size / 2);
  return covering.filter(({ size }) => size >= token.size).sort((one, other) => other.size - one.size);
}

/** @param {string} id */
function drawPlace(id) {
  const token = getToken(id);
  const { marker, node } = drawn.get(id) ?? {};
  if (!token || !marker || !node) return;
  const { at, facing, size } = { ...token, ...held.get(id) };
  const raised = Number(held.has(id)) + Number(id === findChosen());
  const above = held.has(id) ? [] : listAbove(token);
  marker.setLatLng(toLatLng(at)).setZIndexOffset(raised * 1e5 - size * 1e3 - Number(isDown(token)) * 500);
  node.classList.toggle("is-underfoot", above.length > 0);
  node.style.setProperty("--under", String(above[0]?.size ?? 0));
  node.style.setProperty("--corner", `${above.length * 90}deg`);
  marker.getElement()?.classList.toggle("held", held.has(id));
  node.classList.toggle("faceless", facing == null);
  node.style.setProperty("--facing", `${facing ?? 0}deg`);
}

/** @param {Token} token */
function drawFigure(token) {
  const { id, at, facing, size, unseen } = token;
  const { node } = ensure(drawn.get(id));
  const { name, color, emblem, number, portrait, side, status, looks, health, tags } = state.figures[id];
  const { chance = "", why = "" } = findAttack(id)?.dataset ?? {};
  const [button, image] = [find("button", node), find("img", node)];
  const classes = { unseen, down: status !== "standing", due: id === state.turn?.actor, chosen: id === findChosen() };
  Object.assign(classes, { numbered: number, movable: mayMove(id), foe: findAttack(id) && !why });
  for (const [each, is] of Object.entries(classes)) node.classList.toggle(`is-${each}`, Boolean(is));
  if (node.dataset.emblem !== emblem) find(".emblem", node).replaceWith(copyPattern(`emblem-${emblem}`));
  Object.assign(node.dataset, { side, color, emblem, looks });
  node.style.setProperty("--size", String(size));
  node.style.setProperty("--health", String(health));
  image.hidden = !portrait;
  if (portrait && image.getAttribute("src") !== portrait) image.src = portrait;
  write(find(".number", node), number);
  write(find(".odds", node), why ? "" : chance);
  write(find(".marked", node), String(tags.filter((tag) => tag !== "hidden").length || ""));
  write(find(".caption", node), [name, ...tags, why].filter(Boolean).join(" · "));
  const faces = facing == null ? "" : `facing ${POINTS[Math.round(facing / 45) % 8]}`;
  const where = `${Math.round(at[0])} ft east and ${Math.round(at[1])} ft south`;
  const told = [name, looks, ...tags, where, faces, why || (chance && `${chance} to hit`)];
  button.setAttribute("aria-label", told.filter(Boolean).join(", "));
}

function draw() {
  for (const [id, { marker }] of drawn) {
    if (getToken(id)) continue;
    marker.remove();
    drawn.delete(id);
  }
  for (const token of state.tokens) {
    if (!drawn.has(token.id)) {
      const node = copyPattern("token");
      node.dataset.token = token.id;
      drawn.set(token.id, { node, marker: addPin(token.at, node, "tokens") });
    }
    drawPlace(token.id);
    drawFigure(token);
  }
}

/** Show a token in a pose that updates leave alone, or else put it back. @param {string} id @param {Pose} [pose] */
export function hold(id, pose) {
  if (pose) held.set(id, pose);
  else held.delete(id);
  drawPlace(id);
}

/** @param {string} id */
export const getPose = (id) => held.get(id);

export const getPicked = () => picked;

/** @param {string} [id] */
export function pick(id) {
  picked = id;
  draw();
}

/** @param {string[]} ids */
export function highlight(ids) {
  for (const [id, { node }] of drawn) node.classList.toggle("is-lit", ids.includes(id));
}

watch(["turn"], () => pick());
watch(["tokens", "figures"], draw);
document.addEventListener("updated", draw); // The attack buttons may have changed.
