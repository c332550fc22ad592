// Aiming a cone, burst or line. The button of an ability with an area starts it, and its form opens afterwards.
import { dialog, openDialog } from "../../scripts/dialog.js";
import { follower, placeText } from "./asking.js";
import { element, state, tokenOf, watch } from "./state.js";
import { container, shape } from "./surface.js";
import { lightUp } from "./tokens.js";
import { chooseTool, setHint } from "./tools.js";

const area = shape([], "area");
let aiming = false;

function aimingTool(form, name) {
  const asked = new URL(form, location.href).searchParams;
  let aimedAt, byFinger;

  function open(more) {
    chooseTool();
    openDialog(form + more);
  }
  const use = () => open(`&${new URLSearchParams({ at: placeText(aimedAt) })}`);
  const otherwise = { "By name": () => open(""), Cancel: () => chooseTool() };
  const aim = follower("aim", (answer) => {
    const ids = answer?.ids ?? [];
    area.trace(answer?.outline ?? []);
    lightUp(ids);
    const names = ids.flatMap((id) => state.figures[id]?.name ?? []).join(", ") || "nobody";
    const offers = byFinger ? { "Use here": use, Cancel: otherwise.Cancel } : otherwise;
    if (answer?.outline) setHint(`${name} takes in ${names}.`, offers);
    else if (answer) setHint(answer.why, otherwise);
  });

  function point(at, { touch }) {
    [aimedAt, byFinger] = [at, touch];
    aim.ask({ actor: asked.get("actor"), ability: asked.get("ability"), at: placeText(at) });
  }
  // A finger cannot hover, so it is shown whom it would take in before anything opens.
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
      lightUp([]);
    },
    hover: point,
    tap: settle,
    grab: () => ({ move: point, drop: settle }),
  };
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-area]");
  if (!button || !tokenOf(new URL(button.dataset.open, location.href).searchParams.get("actor"))) return;
  event.stopPropagation();
  dialog.close();
  chooseTool(aimingTool(button.dataset.open, button.dataset.area));
  element.scrollIntoView({ block: "nearest" });
  container.focus({ preventScroll: true });
}, { capture: true });

watch(["turn"], () => aiming && chooseTool());
