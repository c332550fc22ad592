// Setting a map's scale from two places on it and the feet between them.
import { placeText } from "../asking.js";
import { apart } from "./nearby.js";
import { inTurn } from "./queue.js";
import { lineSketch, spanTool } from "./spans.js";

export function addScaleTool(board) {
  const form = document.getElementById("measured");
  const measured = lineSketch(board, "sketched");
  let ends;

  function forget() {
    if (form.contains(document.activeElement)) board.leaflet.getContainer().focus({ preventScroll: true });
    form.hidden = true;
    measured();
  }

  board.addTool(spanTool(board, {
    label: "Scale",
    hint: "Tap a corner of one of the picture's squares. The grid will start there.",
    next: "Tap another corner along the same line; the farther, the truer.",
    sketch: lineSketch(board, "sketched"),
    take(...taken) {
      measured(...(ends = taken));
      board.setHint("Now say how many feet that is.");
      form.hidden = false;
      form.elements.feet.select();
      form.elements.feet.focus();
    },
    stop: forget,
  }));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const times = form.elements.feet.valueAsNumber / apart(...ends);
    const width = (board.state.map.size[0] * times).toFixed(2);
    const grid = placeText(ends[0].map((feet) => feet * times));
    if (await inTurn(board, { do: "edit-map", width_ft: width, grid })) board.chooseTool();
  });
}
