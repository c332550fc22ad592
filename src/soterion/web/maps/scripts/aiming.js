// Aiming a cone, burst or line. The button of an ability with an area starts it, and its form opens afterwards.
import { dialog, openDialog } from "../../scripts/dialog.js";
import { formatPlace, makeQuery } from "./requests.js";
import { element, getToken, state, watch } from "./state.js";
import { addShape, container } from "./drawing.js";
import { highlight } from "./tokens.js";
import { chooseTool, setHint } from "./tools.js";

const area = addShape("area");
let aiming = false;

/** @param {string} form @param {string} name @returns {Tool} */
function makeAimingTool(form, name) {
  const asked = new URL(form, location.href).searchParams;
  let aimedAt = [0, 0];
  let byFinger = false;

  /** @param {string} more */
  function open(more) {
    chooseTool();
    openDialog(form + more);
  }
  const use = () => open(`&${new URLSearchParams({ at: formatPlace(aimedAt) })}`);
  const otherwise = { "By name": () => open(""), Cancel: () => chooseTool() };
  const aim = makeQuery("aim", (answer) => {
    const ids = answer?.ids ?? [];
    area.trace(answer?.outline ?? []);
    highlight(ids);
    const names = ids.flatMap((id) => state.figures[id]?.name ?? []).join(", ") || "nobody";
    const offers = byFinger ? { "Use here": use, Cancel: otherwise.Cancel } : otherwise;
    if (answer?.outline) setHint(`${name} takes in ${names}.`, offers);
    else if (answer) setHint(answer.why, otherwise);
  });

  /** @param {Place} at @param {ToolInput} input */
  function point(at, { touch }) {
    [aimedAt, byFinger] = [at, touch];
    aim.ask({ actor: asked.get("actor"), ability: asked.get("ability"), at: formatPlace(at) });
  }
  /** A finger cannot hover, so a touch first shows who would be caught. @param {Place} at @param {ToolInput} input */
  function settle(at, input) {
    point(at, input);
    if (!byFinger) use();
  }
  return {
    start() {
      aiming = true;
      setHint(`Aim ${name} on the map.`, otherwise);
    },
    stop() {
      aiming = false;
      aim.stop();
      area.trace([]);
      highlight([]);
    },
    hover: point,
    tap: settle,
    grab: () => ({ move: point, drop: settle }),
  };
}

document.addEventListener("click", (event) => {
  const { open, area: name = "" } = event.target.closest("button[data-area]")?.dataset ?? {};
  if (!open || !getToken(new URL(open, location.href).searchParams.get("actor"))) return;
  event.stopPropagation();
  dialog.close();
  chooseTool(makeAimingTool(open, name));
  element.scrollIntoView({ block: "nearest" });
  container.focus({ preventScroll: true });
}, { capture: true });

watch(["turn"], () => aiming && chooseTool());
