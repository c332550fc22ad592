// Placing lights, chests, traps, props, labels and pins with a tap.
import { openDialog } from "../../../scripts/dialog.js";
import { openThing } from "./editing.js";
import { makeMapQuery, queueAction } from "./queue.js";
import { round } from "./snapping.js";
import { findMark, findOpening, makeThingSketch } from "./things.js";
import { addEditorTool, readOption } from "./toolbar.js";

const SCENERY = "maps/edit/scenery";

/** @param {Board} board */
export function addMarkTools(board) {
  const sketch = makeThingSketch(board, "sketched");

  /**
   * @param {string} label @param {Editable["kind"]} kind @param {string} hint
   * @param {(at: Place, under: Editable | null) => unknown} put
   */
  function add(label, kind, hint, put) {
    addEditorTool(board, {
      label,
      hint,
      hover: (at) => sketch([board.snap(at, 5)]),
      tap(at, input) {
        const [place, there] = [round(board.snap(at, 5)), findMark(board, at, input)];
        sketch();
        const isTaken = there?.kind === kind && String(round(board.snap(there.places[0], 5))) === String(place);
        if (isTaken) openThing(board, there, at);
        else put(place, there?.kind === "chest" ? there : findOpening(board, at, input));
      },
      stop: () => sketch(),
    });
  }
  /** @param {string} route @param {Record<string, string>} given @returns {(at: Place) => unknown} */
  const askFirst = (route, given = {}) => (at) => {
    return openDialog(`${route}?${makeMapQuery(board, { ...given, at: String(at) })}`);
  };

  add("Light", "lights", "Tap to place a light. Tap it again to change it.", (at) => {
    return queueAction(board, { do: "draw-map", lights: [{ at, light_ft: readOption("reach") }] });
  });
  add("Prop", "props", "Tap to place it. A prop stops nothing.", (at) => {
    return queueAction(board, { do: "draw-map", props: [{ at, kind: readOption("prop") }] });
  });
  add("Chest", "chest", "Tap the place for a chest.", askFirst("chest"));
  add("Trap", "trap", "Tap a door or chest to trap it, or the floor to catch whoever passes.", (at, under) => {
    const where = under?.id ? {
      [under.kind]: under.id
    } : { at: String(at) };
    return openDialog(`maps/edit/trap?${makeMapQuery(board, where)}`);
  });
  add("Label", "labels", "Tap the place for words that players read too.", askFirst(SCENERY, { kind: "labels" }));
  add("Pin", "pins", "Tap the place for a numbered note that only you see.", askFirst(SCENERY, { kind: "pins" }));
}
