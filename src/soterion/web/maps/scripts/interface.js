// The whole board, and what another script may use of it. A place is [x, y], in feet east and south.
//
// `addTool(tool)` gives a tool a button on the board. Mouse, finger and keyboard all reach it through these, each
// optional but `label`. `input` is { target, shift, touch }, and a place is never outside the map.
//
//   label, icon, hint    Its name; the `d` of a 24 × 24 outline, without which the name is shown; a line of help.
//   start(), stop()      It was chosen; another was.
//   hover(at, input)     The pointer or the keyboard's cursor moved.
//   tap(at, input)       A press and release in one spot, or Enter.
//   grab(at, input)      A press, or Space. Give nothing to let the map pan, or { move(at, input), drop(at, input),
//                        cancel() } for a drag. It is cancelled by a pinch, by Escape, and before a tap.
//   key(key, input)      Any other key. Give true if it was used.
//
// `state` holds the parts that views/board.py sends, and `watch(parts, draw)` follows them. `walls()` gives the
// segments that are drawn. `act(fields)` sends an action, and gives whether it went through.
import "./view.js"; // First, since the rest draw at its scale.
import "./aiming.js";
import "./measuring.js";
import "./moving.js";
import "./picture.js";
import "./reach.js";
import "./tray.js";

export { act } from "./asking.js";
export { inSight } from "./fog.js";
export { walls } from "./ground.js";
export { state, watch } from "./state.js";
export { label, leaflet, line, pixelsPerFoot, shape, snapped, toLatLng } from "./surface.js";
export { addTool, chooseTool, setHint } from "./tools.js";
