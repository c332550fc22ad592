// The board's toolbar. Passes mouse, touch and keyboard input to the chosen Tool (see types.d.ts).
import { create, ensure, find, on } from "../../scripts/elements.js";
import { element, getToken, state, watchValues } from "./state.js";
import { SQUARE, addPin, clamp, container, copyPattern, leaflet, locate, snap, toLatLng } from "./drawing.js";
import { bringIntoView, toggleWhole } from "./viewport.js";
import { findKnownGround } from "./fog.js";

const SLOP = { mouse: 4, touch: 9 }; // pixels that a press may wander and still be a tap
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 0.5, "=": 0.5, "-": -0.5 };
const ON_THE_GROUND = "[data-token] > button, [data-door], [data-marker], [data-thing]";
const bar = find(".map-tools", element);
const hint = find(".map-hint", element);
const whereabouts = find(".map-whereabouts", element);
const buttons = new Map();
const pointers = new Set();
/** @type {Tool} */
let usual = {};
let tool = usual;
/** @type {{ event: PointerEvent, at: Place, moved: boolean } | null} */
let press = null;
/** @type {Drag | null | undefined} */
let drag;

/** Show a line of help and buttons. @param {string} text @param {Record<string, () => void>} offers */
export function setHint(text = "", offers = {}) {
  const offered = Object.entries(offers).map(([textContent, onclick]) => {
    return create("button", { type: "button", textContent, onclick });
  });
  if (hint.contains(document.activeElement)) container.focus({ preventScroll: true });
  hint.replaceChildren(...(text ? [create("span", { textContent: text })] : []), ...offered);
}

function cancel() {
  drag?.cancel?.();
  drag = press = null;
}

/** Switch to a tool, which need not have a button. By default, go back to moving tokens. */
export function chooseTool(next = usual) {
  cancel();
  tool.stop?.();
  tool = next;
  for (const [each, button] of buttons) button.setAttribute("aria-pressed", each === tool);
  container.classList.toggle("pointing", !tool.movesTokens);
  setHint(tool.hint);
  tool.start?.();
}

export const getUsualTool = () => usual;

/** @param {NamedTool} added @param {boolean} first */
function addButton({ label, icon }, first) {
  const button = Object.assign(copyPattern("tool"), { title: label });
  button.setAttribute("aria-label", label);
  if (icon) find("path", button).setAttribute("d", icon);
  else button.textContent = label;
  bar[first ? "prepend" : "append"](button);
  return button;
}

/**
 * The `first` tool becomes the usual one.
 * @param {NamedTool} added @param {{ first?: boolean, button?: HTMLElement }} options
 */
export function addTool(added, { first = false, button = addButton(added, first) } = {}) {
  button.addEventListener("click", ({ detail }) => {
    // The editor's palette starts with Room chosen, so a press there must not put the tool away.
    chooseTool(added === tool && bar.contains(button) ? usual : added);
    if (!detail) container.focus(); // It was pressed by keyboard, and the map is many Tabs away.
  });
  buttons.set(added, button);
  if (first) {
    usual = added;
    chooseTool();
  }
  return button;
}

/** @param {MouseEvent & { pointerType?: string }} event */
const toInput = ({ target, shiftKey, pointerType }) => ({ target, shift: shiftKey, touch: pointerType === "touch" });

/** @param {MouseEvent} event */
const locateDrag = (event) => (tool.growsMap ? locate(event) : clamp(locate(event)));

/** @param {Place} at @param {ToolInput} input */
function finish(at, input) {
  const ended = drag;
  drag = press = null;
  ended?.drop?.(at, input);
}

// This runs before Leaflet handles the press, so a tool that takes it can keep the map from panning.
container.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) pointers.clear();
  pointers.add(event.pointerId);
  cancel(); // A second finger makes it a pinch.
  container.classList.remove("keyed");
  if (pointers.size > 1 || event.button) return;
  press = { event, at: clamp(locate(event)), moved: false };
  drag = tool.grab?.(press.at, toInput(event));
  if (drag) leaflet.dragging.disable();
}, { capture: true });

addEventListener("pointermove", (event) => {
  if (!state.map) return;
  if (!press) {
    const hovering = !drag && !pointers.size && container.contains(event.target);
    return hovering && tool.hover?.(clamp(locate(event)), toInput(event));
  }
  if (event.pointerId !== press.event.pointerId) return;
  const wandered = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
  press.moved ||= wandered > SLOP[event.pointerType === "mouse" ? "mouse" : "touch"];
  if (press.moved) drag?.move?.(locateDrag(event), toInput(event));
});

/** @param {PointerEvent} event */
function release(event) {
  if (!pointers.delete(event.pointerId)) return;
  if (!pointers.size) leaflet.dragging.enable();
  const ended = press;
  const over = document.elementFromPoint(event.clientX, event.clientY);
  if (ended?.moved && event.type === "pointerup" && element.contains(over)) {
    return finish(locateDrag(event), toInput(event));
  }
  cancel();
  if (ended && !ended.moved && event.type === "pointerup") tapped = ended;
}
addEventListener("pointerup", release);
addEventListener("pointercancel", release);

// A tap waits for its click, which would otherwise land on the dialog that the tap opens.
/** @type {{ event: PointerEvent, at: Place } | null} */
let tapped = null;
addEventListener("pointerdown", () => (tapped = null), { capture: true });
container.addEventListener("click", (event) => {
  const token = getToken(event.target.closest("[data-token]")?.dataset.token);
  if (tapped) tool.tap?.(tapped.at, toInput(tapped.event));
  else if (!event.detail) tool.tap?.(token?.at ?? cursor, toInput(event)); // From a key or a screen reader.
  tapped = null;
}, { capture: true });

// The keyboard has a cursor, which starts from the token that has the focus.
let cursor = [0, 0];
const crosshair = addPin(cursor, copyPattern("cursor"), "labels");

/** @param {Place} at */
function putCursor(at) {
  cursor = clamp(at);
  crosshair.setLatLng(toLatLng(cursor));
}

container.addEventListener("focusin", ({ target }) => {
  if (pointers.size || drag) return;
  const token = getToken(target.closest("[data-token]")?.dataset.token);
  const { lat, lng } = leaflet.getCenter();
  if (token) bringIntoView(token.at);
  if (!leaflet.getBounds().contains(toLatLng(cursor)) || !cursor.some(Boolean)) putCursor(snap([lng, lat]));
  if (token) putCursor(token.at);
  const door = state.doors.find(({ id }) => id === target.dataset.door);
  if (door) {
    putCursor(door.start.map((feet, axis) => (feet + door.end[axis]) / 2));
    bringIntoView(cursor);
  }
  if (target.matches(":focus-visible")) container.classList.add("keyed");
});
container.addEventListener("focusout", () => pointers.size || cancel());

/** @param {number[]} direction @param {ToolInput} input */
function step([east, south], input) {
  const token = !drag && tool.movesTokens && getToken(input.target.closest("[data-token]")?.dataset.token);
  if (token) {
    putCursor(token.at);
    drag = tool.grab?.(cursor, input);
  }
  if (!drag) container.focus({ preventScroll: true }); // Or Enter would press the token or door that was left behind.
  const feet = input.fine ? 1 : SQUARE;
  putCursor([cursor[0] + east * feet, cursor[1] + south * feet]);
  bringIntoView(cursor);
  whereabouts.textContent = `${Math.round(cursor[0])} ft east and ${Math.round(cursor[1])} ft south`;
  if (drag) drag.move?.(cursor, input);
  else tool.hover?.(cursor, input);
}

function findUnderCursor() {
  const { left, top } = ensure(crosshair.getElement()).getBoundingClientRect();
  return document.elementsFromPoint(left, top).find((each) => each.closest(ON_THE_GROUND)) ?? container;
}

container.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || press) return;
  const input = { target, shift: false, touch: false, fine: event.shiftKey };
  if (ARROWS[key]) step(ARROWS[key], input);
  else if (ZOOMS[key]) leaflet.setZoom(leaflet.getZoom() + ZOOMS[key]);
  else if (drag && (key === "Enter" || key === " ")) finish(cursor, input);
  else if (key === "Enter" && target === container) tool.tap?.(cursor, { ...input, target: findUnderCursor() });
  else if (key === " " && (target === container || !tool.movesTokens)) {
    container.focus({ preventScroll: true });
    drag = tool.grab?.(cursor, { ...input, target: findUnderCursor() });
  } else if (!tool.key?.(key, input)) return;
  container.classList.add("keyed");
  event.preventDefault();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (drag) cancel();
  else if (tool !== usual) chooseTool();
});

on("click", ".board [data-zoom]", ({ dataset: { zoom } }) => {
  if (zoom === "whole") toggleWhole(findKnownGround());
  else if (zoom) leaflet.setZoom(leaflet.getZoom() + Number(zoom));
});

watchValues(["map"], () => [state.map?.id], chooseTool);
