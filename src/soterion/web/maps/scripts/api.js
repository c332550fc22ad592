// Loads the whole board, and exports what other scripts may use. `addTool` gives a Tool (see types.d.ts) a button.
import "./viewport.js"; // First, since the rest draw at its scale.
import "./aiming.js";
import "./measuring.js";
import "./moving.js";
import "./picture.js";
import "./reach.js";
import "./selecting.js";
import "./scenery/floors.js";
import "./scenery/light.js";
import "./scenery/marks.js";
import "./terrain.js";
import "./tray.js";

export { act } from "./requests.js";
export { isInSight } from "./fog.js";
export { findGroundAt, getScenery, getWalls, watchScenery } from "./scenery/data.js";
export { getMap, state, watch } from "./state.js";
export { addLabel, addLine, addShape, leaflet, pixelsPerFoot, snap, toLatLng } from "./drawing.js";
export { addTool, chooseTool, getUsualTool, setHint } from "./tools.js";
