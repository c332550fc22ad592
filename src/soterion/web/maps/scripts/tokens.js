// The tokens, and what is shown on them.
import { element, narrator, state, tokenOf, watch } from "./state.js";
import { copyOf, pin, toLatLng } from "./surface.js";

const POINTS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
const drawn = new Map();
const held = new Map();
let picked = null;

export const idAt = (target) => target?.closest?.("[data-token]")?.dataset.token;
export const attackButton = (id) => document.querySelector(`button[data-target="${id}"]`);
export const mayMove = (id) => narrator || id === element.dataset.seat;

// The one that shows a handle to turn it by: whoever was last picked, or else whose slot it is.
export const chosen = () => [picked, element.dataset.seat, state.turn?.actor].find((id) => tokenOf(id) && mayMove(id));

export function tokenNear([x, y]) {
  return state.tokens.find(({ at, size }) => Math.hypot(at[0] - x, at[1] - y) <= size / 2);
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function drawPlace(id) {
  if (!drawn.has(id)) return;
  const { marker, node } = drawn.get(id);
  const { at, facing, size } = { ...tokenOf(id), ...held.get(id) };
  marker.setLatLng(toLatLng(at)).setZIndexOffset((held.has(id) + (id === chosen())) * 1e5 - size * 1e3);
  marker.getElement().classList.toggle("held", held.has(id));
  node.classList.toggle("faceless", facing == null);
  node.style.setProperty("--facing", `${facing ?? 0}deg`);
}

function drawFigure(token) {
  const { id, at, facing, size, unseen } = token;
  const { node } = drawn.get(id);
  const { name, initials, portrait, side, status, looks, health, tags } = state.figures[id];
  const { chance = "", why = "" } = attackButton(id)?.dataset ?? {};
  const [button, image] = [node.querySelector("button"), node.querySelector("img")];
  const classes = { unseen, down: status !== "standing", due: id === state.turn?.actor, chosen: id === chosen() };
  Object.assign(classes, { movable: mayMove(id), foe: attackButton(id) && !why });
  for (const [each, is] of Object.entries(classes)) node.classList.toggle(`is-${each}`, Boolean(is));
  Object.assign(node.dataset, { side, looks });
  node.style.setProperty("--size", size);
  node.style.setProperty("--health", health);
  image.hidden = !portrait;
  if (portrait && image.getAttribute("src") !== portrait) image.src = portrait;
  write(node.querySelector(".letters"), initials);
  write(node.querySelector(".odds"), why ? "" : chance);
  write(node.querySelector(".marked"), String(tags.filter((tag) => tag !== "hidden").length || ""));
  write(node.querySelector(".caption"), [name, ...tags, why].filter(Boolean).join(" · "));
  const faces = facing == null ? "" : `facing ${POINTS[Math.round(facing / 45) % 8]}`;
  const where = `${Math.round(at[0])} ft east and ${Math.round(at[1])} ft south`;
  const told = [name, looks, ...tags, where, faces, why || (chance && `${chance} to hit`)];
  button.setAttribute("aria-label", told.filter(Boolean).join(", "));
}

function draw() {
  for (const [id, { marker }] of drawn) {
    if (tokenOf(id)) continue;
    marker.remove();
    drawn.delete(id);
  }
  for (const token of state.tokens ?? []) {
    if (!drawn.has(token.id)) {
      const node = copyOf("token");
      node.dataset.token = token.id;
      drawn.set(token.id, { node, marker: pin(token.at, node, "tokens") });
    }
    drawPlace(token.id);
    drawFigure(token);
  }
}

// Shows a token elsewhere than the table has it, whatever is pushed meanwhile. With no `pose`, it is put back.
export function hold(id, pose) {
  if (pose) held.set(id, pose);
  else held.delete(id);
  drawPlace(id);
}

export const heldPose = (id) => held.get(id);

export function pick(id) {
  picked = id;
  draw();
}

export function lightUp(ids) {
  for (const [id, { node }] of drawn) node.classList.toggle("is-lit", ids.includes(id));
}

watch(["turn"], () => pick(null));
watch(["tokens", "figures"], draw);
document.addEventListener("updated", draw); // The attack buttons may have changed.
