// Revealing and hiding ground by hand. The Narrator has these on the play screen too.
import { formatPlace } from "../requests.js";
import { boardReady } from "../board.js";
import { queueAction } from "./queue.js";
import { makeBoxSketch, makeTwoPointTool } from "./two-point-tool.js";

const TOOLS = [
  { reveal: true, label: "Reveal ground", icon: "M4 4h16v16H4zM12 8v8M8 12h8" },
  { reveal: false, label: "Hide ground", icon: "M4 4h16v16H4zM4 12l8-8M4 20L20 4M12 20l8-8" },
];

boardReady.then((board) => {
  for (const { reveal, label, icon } of TOOLS) {
    const tool = makeTwoPointTool(board, {
      label,
      icon,
      hint: `Drag a box, or tap two of its corners, to ${reveal ? "show it to" : "hide it from"} the players.`,
      next: "Tap the opposite corner.",
      fit: (at, { shift, fine }) => (shift || fine ? at : board.snap(at)),
      sketch: makeBoxSketch(board, "sketched"),
      take: (from, to) => queueAction(board, { do: "fog", from: formatPlace(from), to: formatPlace(to), reveal }),
    });
    const button = board.addTool(tool);
    board.watch(["map"], () => {
      button.hidden = !board.state.map?.foggy;
      if (button.hidden && button.getAttribute("aria-pressed") === "true") board.chooseTool();
    });
  }
});
