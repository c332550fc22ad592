// Doors, windows and secret doors: tap a wall for one a square wide, or drag for any other width.
import { find } from "../../../scripts/elements.js";
import { formatPlace } from "../requests.js";
import { openThing } from "./editing.js";
import { queueAction } from "./queue.js";
import { closeGaps, findBarrier, findEnd, project, snapEnd } from "./snapping.js";
import { findOpening } from "./things.js";
import { addEditorTool } from "./toolbar.js";
import { makeLineSketch, makeTwoPointTool } from "./two-point-tool.js";

/** @param {Board} board @param {string} label @param {string} kind @param {(ends: Place[]) => Values} describe */
function addOpeningTool(board, label, kind, describe) {
  /** @param {Editable} thing */
  function findKind({ id }) {
    const door = board.state.doors.find((each) => each.id === id);
    if (!door) return "window";
    return door.secret ? "secret-door" : "door";
  }

  addEditorTool(board, makeTwoPointTool(board, {
    label,
    hint: `Tap a wall for a ${label.toLowerCase()}, or drag across a gap.`,
    next: "Tap its other side.",
    fit: (at, input) => snapEnd(board, at, input),
    sketch: makeLineSketch(board, "sketched"),
    take: (...ends) => queueAction(board, describe(closeGaps(board, ends))),
    takeTap(at, input) {
      const [there, wall] = [findOpening(board, at, input), findBarrier(board, at, input)];
      const isDrawn = board.getScenery().floors.length > 0;
      // Over a picture, a tap on a wall's end or in the open is one side of a doorway.
      if (!isDrawn && (findEnd(board, at, input) || !(wall || there))) return false;
      const place = formatPlace(wall ? project(wall.ends, at) : at);
      if (there && findKind(there) === kind) openThing(board, there, at);
      else queueAction(board, { do: "draw-opening", at: place, kind });
      return true;
    },
  }));
}

/** @param {Board} board */
export function addOpeningTools(board) {
  addOpeningTool(board, "Door", "door", ([start, end]) => ({ do: "draw-walls", doors: [{ start, end }] }));
  addOpeningTool(board, "Window", "window", (ends) => ({ do: "draw-map", windows: [ends] }));
  addOpeningTool(board, "Secret door", "secret-door", ([start, end]) => {
    return { do: "draw-walls", doors: [{ start, end, secret: find(".editor-tools").dataset.secret }] };
  });
}
