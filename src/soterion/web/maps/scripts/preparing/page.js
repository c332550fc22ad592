// The tools on a map's own page.
import { boardReady } from "../board.js";
import { addPlacing } from "./placing.js";
import { addScaleTool } from "./scale.js";
import { addWallTools } from "./walls.js";

boardReady.then((board) => {
  addWallTools(board);
  addScaleTool(board);
  addPlacing(board);
});
