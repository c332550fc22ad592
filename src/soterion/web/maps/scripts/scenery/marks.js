// Draws what stands at one place: props, lamps, labels, the Narrator's pins, and a button for each pit.
import { addPin, copyPattern } from "../drawing.js";
import { findMiddle, measureArea } from "../geometry.js";
import { getScenery, watchScenery } from "./data.js";

/** Keep the marks of one field drawn. @param {keyof Scenery} field @param {() => L.Marker[]} draw */
function keepDrawn(field, draw) {
  /** @type {L.Marker[]} */
  let drawn = [];
  watchScenery(() => {
    drawn.forEach((each) => each.remove());
    drawn = draw();
  }, [field]);
}

/** @param {string} pattern @param {string} title @param {Record<string, unknown>} data */
function makeMark(pattern, title, data) {
  const mark = Object.assign(copyPattern(pattern), { title });
  mark.setAttribute("aria-label", title);
  Object.assign(mark.dataset, data);
  return mark;
}

keepDrawn("props", () => getScenery().props.map(({ kind, at }, prop) => {
  return addPin(at, makeMark(`prop-${kind}`, kind, { prop }), "props");
}));

keepDrawn("lights", () => getScenery().lights.map(({ name, at, lit }, lamp) => {
  const title = `${name || "Lamp"}${lit === false ? ", out" : ""}`;
  return addPin(at, makeMark("lamp", title, { lamp, lit: lit ?? true }), "props");
}));

keepDrawn("labels", () => getScenery().labels.map(({ text, at }, label) => {
  const mark = Object.assign(copyPattern("label"), { textContent: text });
  mark.dataset.label = String(label);
  return addPin(at, mark, "marks");
}));

keepDrawn("pins", () => getScenery().pins.map(({ number, name, at }, pin) => {
  const mark = makeMark("pin", `Note ${number}${name && `: ${name}`}`, { pin, thing: `pin:${number}` });
  return addPin(at, Object.assign(mark, { textContent: number }), "marks");
}));

/** Return the least and the greatest corner of the box around a patch. @param {Patch} patch */
const findBox = ({ corners }) => {
  return [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...corners.map((at) => at[axis]))));
};

/** A pit may come in pieces, as it does under fog. Return the largest piece of each. */
function listPits() {
  /** @type {{ patch: Patch, box: Place[] }[][]} */
  let pits = [];
  for (const patch of getScenery().ground.filter(({ kind }) => kind === "pit")) {
    const [low, high] = findBox(patch);
    const touched = pits.filter((pieces) => pieces.some(({ patch: { depth_ft }, box }) => {
      const meets = [0, 1].every((axis) => box[0][axis] <= high[axis] && low[axis] <= box[1][axis]);
      return meets && depth_ft === patch.depth_ft;
    }));
    pits = [...pits.filter((each) => !touched.includes(each)), [...touched.flat(), { patch, box: [low, high] }]];
  }
  /** @param {{ patch: Patch }} piece */
  const size = ({ patch }) => Math.abs(measureArea(patch.corners));
  return pits.map((pieces) => pieces.sort((one, other) => size(other) - size(one))[0].patch);
}

keepDrawn("ground", () => listPits().map((patch) => {
  const [at, index] = [findMiddle(patch.corners), getScenery().ground.indexOf(patch)];
  return addPin(at, makeMark("pit", `Pit, ${patch.depth_ft} ft deep`, { thing: `pit:${index}`, at }), "marks");
}));
