// Setting a map's scale from two places on it and the feet between them.
import { find } from "../../../scripts/elements.js";
import { formatPlace } from "../requests.js";
import { queueAction } from "./queue.js";
import { addEditorTool } from "./toolbar.js";
import { makeLineSketch, makeTwoPointTool } from "./two-point-tool.js";
import { measure } from "../geometry.js";

/** @param {Board} board */
export function addScaleTool(board) {
  const form = find("form#measured");
  const measured = makeLineSketch(board, "sketched");
  /** @type {Place[]} */
  let ends = [];

  function forget() {
    if (form.contains(document.activeElement)) board.leaflet.getContainer().focus({ preventScroll: true });
    form.hidden = true;
    measured();
  }

  addEditorTool(board, makeTwoPointTool(board, {
    label: "Scale",
    hint: "Tap a corner of one of the picture's squares. The grid will start there.",
    next: "Tap another corner along the same line; the farther, the truer.",
    sketch: makeLineSketch(board, "sketched"),
    take(from, to) {
      ends = [from, to];
      measured(from, to);
      board.setHint("Now say how many feet that is.");
      form.hidden = false;
      form.elements.feet.select();
      form.elements.feet.focus();
    },
    stop: forget,
  }));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const times = form.elements.feet.valueAsNumber / measure(ends[0], ends[1]);
    const width = (board.getMap().size[0] * times).toFixed(2);
    const grid = formatPlace(ends[0].map((feet) => feet * times));
    if (await queueAction(board, { do: "edit-map", width_ft: width, grid })) board.chooseTool();
  });
}
