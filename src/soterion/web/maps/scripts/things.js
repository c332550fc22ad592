// Opens the menu of a door, chest, trap, pit or pin that is tapped on the map.
import { dialog } from "../../scripts/dialog.js";
import { on } from "../../scripts/elements.js";
import { base } from "../../scripts/requests.js";
import { openMenu } from "../../things/scripts/menu.js";
import { act, formatPlace } from "./requests.js";
import { getMap, narrator } from "./state.js";
import { SQUARE, snap } from "./drawing.js";
import { getPicked } from "./tokens.js";
import { chooseTool } from "./tools.js";

/** Open the menu of whatever was tapped, and return whether it has one. @param {Element} target */
export function tapThing(target) {
  const thing = target.closest("[data-thing]");
  if (!thing) return false;
  const [kind, id] = (thing.dataset.thing ?? "").split(":");
  const query = new URLSearchParams({
    [kind]: thing.dataset.at ?? id
  });
  if (narrator) query.set("map", getMap().id);
  if (narrator) query.set("near", getPicked() ?? "");
  openMenu(`${base}thing?${query}`, thing);
  return true;
}

// The next tap says where a chest or trap goes.
on("click", "button[data-put]", ({ dataset: { put } }) => {
  dialog.close();
  chooseTool({
    hint: "Tap where it goes.",
    tap(at) {
      chooseTool();
      act({ ...Object.fromEntries(new URLSearchParams(put)), at: formatPlace(snap(at, SQUARE)), map: getMap().id });
    },
  });
});
