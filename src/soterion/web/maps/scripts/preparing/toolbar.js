// The editor's toolbar, whose buttons and options are in editor/toolbar.html.
import { find } from "../../../scripts/elements.js";

const options = find(".tool-options");
find(".map-tools").after(options);

/** Read an option of a tool. @param {string} name */
export const readOption = (name) => find(`select#tool-${name}`, options).value;

/**
 * Give a tool the button with its label, and show its options while it is chosen.
 * @param {Board} board @param {NamedTool} tool
 */
export function addEditorTool(board, tool, { first = false } = {}) {
  const own = options.querySelector(`[data-options="${tool.label}"]`);
  const added = {
    ...tool,
    start() {
      options.hidden = !own;
      own?.removeAttribute("hidden");
      tool.start?.();
    },
    stop() {
      options.hidden = true;
      own?.setAttribute("hidden", "");
      tool.stop?.();
    },
  };
  return board.addTool(added, { first, button: find(`button[data-tool="${tool.label}"]`) });
}
