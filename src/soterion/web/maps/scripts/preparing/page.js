// The tools on a map's own page.
import { find } from "../../../scripts/elements.js";
import { boardReady } from "../board.js";
import { addAreaTools } from "./areas.js";
import { addEditing } from "./editing.js";
import { addEraser } from "./erasing.js";
import { addMarkTools } from "./marks.js";
import { addOpeningTools } from "./openings.js";
import { addPlacing } from "./placing.js";
import { addScaleTool } from "./scale.js";
import { addWallTools } from "./walls.js";

boardReady.then((board) => {
  addEditing(board);
  const rooms = addAreaTools(board);
  addWallTools(board);
  addOpeningTools(board);
  addMarkTools(board);
  addEraser(board);
  addScaleTool(board);
  addPlacing(board);

  const tools = find("fieldset.editor-tools");
  board.watch(["map"], () => (tools.disabled = !board.state.map));
  if ("empty" in tools.dataset) rooms.dispatchEvent(new MouseEvent("click", { detail: 1 })); // as by a mouse
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, dialog");
  if (isTyping || event.key !== "z" || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.querySelector("button#undo")?.click();
});
