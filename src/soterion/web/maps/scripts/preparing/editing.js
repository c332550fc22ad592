// The editor's usual tool: tap a thing to open its dialog, and drag it to move it. Tokens move as they do in play.
import { dialog, openDialog } from "../../../scripts/dialog.js";
import { create, find, on } from "../../../scripts/elements.js";
import { findMiddle } from "../geometry.js";
import { makeMapQuery } from "./queue.js";
import { carry, eraseThings, findArea, findMark, findOpening, makeThingSketch, moveThing } from "./things.js";
import { addEditorTool } from "./toolbar.js";

/** What the open dialog is about, and where it was tapped. @type {{ thing: Editable, at: Place } | null} */
let opened = null;

/** @param {string} textContent @param {string} attribute */
function makeButton(textContent, attribute, value = "") {
  const button = create("button", { type: "button", textContent });
  button.setAttribute(attribute, value);
  return button;
}

/** @param {Board} board @param {Door} door */
function makeDoorButtons(board, { id, start, end, open, locked, secret }) {
  const swinging = makeMapQuery(board, { do: "door", door: id, open: String(!open) });
  const walling = makeMapQuery(board, { do: "draw-opening", kind: "wall", at: String(findMiddle([start, end])) });
  return [
    ...(locked || secret ? [] : [makeButton(open ? "Shut it" : "Open it", "data-act", String(swinging))]),
    makeButton("Wall it up", "data-act", String(walling)),
    makeButton("Erase", "data-erase"),
  ];
}

/** @param {Board} board @param {Editable} thing @param {Place} at */
export async function openThing(board, thing, at) {
  const { kind, id, places } = thing;
  opened = { thing, at };
  if (!id) return openDialog(`maps/edit/scenery?${makeMapQuery(board, { kind, places: JSON.stringify(places) })}`);
  if (kind === "trap") return openDialog(`maps/edit/trap?${makeMapQuery(board, { id })}`);
  // These two forms are used in play as well, so the editor adds its own buttons.
  await openDialog(`${kind}?${makeMapQuery(board, { [kind]: id })}`);
  const door = board.state.doors.find((each) => each.id === id);
  const buttons = door ? makeDoorButtons(board, door) : [makeButton("Move", "data-move")];
  const save = dialog.querySelector("button.primary");
  save?.parentElement?.classList.remove("spread");
  save?.after(...buttons);
}

/** @param {Place[]} one @param {Place[]} other */
const isSame = (one, other) => String(one) === String(other);

/** @param {Board} board */
export function addEditing(board) {
  const [moving, sketch] = [board.getUsualTool(), makeThingSketch(board, "sketched")];
  /** @param {ToolInput} input */
  const isOnToken = ({ target }) => Boolean(target.closest("[data-token]"));

  /** @param {Editable} thing @param {Place} from @returns {Required<Drag>} */
  const dragThing = (thing, from) => ({
    move: (to) => sketch(carry(board, thing, from, to)),
    drop(to) {
      const places = carry(board, thing, from, to);
      sketch();
      if (!isSame(places, thing.places)) moveThing(board, thing, places);
    },
    cancel: () => sketch(),
  });

  /** @param {Place} at @param {ToolInput} input */
  const findTapped = (at, input) => {
    if (isOnToken(input)) return null;
    const door = input.target.closest("[data-door]") && findOpening(board, at, input);
    return door || (findMark(board, at, input) ?? findOpening(board, at, input) ?? findArea(board, at));
  };

  find(".map-tools > button").hidden = true; // This tool does all that Move does.
  addEditorTool(board, {
    ...moving,
    label: "Edit",
    hint: "Tap anything to change it. Drag a token or a small thing to move it.",
    tap(at, input) {
      const thing = findTapped(at, input);
      if (thing) openThing(board, thing, at);
      else moving.tap?.(at, input);
    },
    grab(at, input) {
      const mark = !isOnToken(input) && findMark(board, at, input);
      return mark ? dragThing(mark, at) : moving.grab?.(at, input) ?? null;
    },
  }, { first: true });

  on("click", "dialog [data-erase]", () => {
    dialog.close();
    if (opened) eraseThings(board, [opened.thing]);
  });

  on("click", "dialog [data-move]", () => {
    dialog.close();
    if (!opened) return;
    const { move, drop, cancel } = dragThing(opened.thing, opened.at);
    board.chooseTool({
      hover: move,
      tap(at, input) {
        board.chooseTool();
        drop(at, input);
      },
      stop: cancel,
    });
    board.setHint("Tap its new place.", { Cancel: () => board.chooseTool() });
    board.leaflet.getContainer().focus({ preventScroll: true });
  });
}
