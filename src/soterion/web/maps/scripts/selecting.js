// The Narrator's tool that selects tokens with a box, and drags them as one.
import { act, formatPlace } from "./requests.js";
import { getToken, narrator, state, watch } from "./state.js";
import { addShape, clamp, snap } from "./drawing.js";
import { listCorners } from "./geometry.js";
import { findTokenId, highlight, hold } from "./tokens.js";
import { addTool, chooseTool, setHint } from "./tools.js";

const PUSH_WAIT = 2000;
const HINT = "Drag a box round tokens, or tap them.";
const box = addShape("sketched box");
/** @type {string[]} */
let selected = [];

/** @param {string[]} ids */
function select(ids) {
  selected = ids;
  highlight(ids);
  const party = state.tokens.filter(({ id }) => state.figures[id].side === "party").map(({ id }) => id);
  if (ids.length) setHint(`${ids.length} selected. Drag one to move them all.`, { Done: () => chooseTool() });
  else setHint(HINT, party.length ? { "The party": () => select(party) } : {});
}

/** @param {Place} corner @param {string[]} kept @returns {Drag} */
function dragBox(corner, kept) {
  /** @param {Place} opposite */
  function listWithin(opposite) {
    /** @param {number} feet @param {number} axis */
    const isBetween = (feet, axis) => (feet - corner[axis]) * (feet - opposite[axis]) <= 0;
    const inside = state.tokens.filter(({ at }) => at.every(isBetween));
    return [...new Set([...kept, ...inside.map(({ id }) => id)])];
  }
  return {
    move(at) {
      box.trace(listCorners(corner, at));
      highlight(listWithin(at));
    },
    drop(at) {
      box.trace([]);
      select(listWithin(at));
    },
    cancel() {
      box.trace([]);
      highlight(selected);
    },
  };
}

/** @param {Token} leader @param {Place} grabbed @returns {Drag} */
function dragGroup(leader, grabbed) {
  const group = [leader, ...state.tokens.filter(({ id }) => id !== leader.id && selected.includes(id))];
  const letGo = () => group.forEach(({ id }) => hold(id));
  let to = leader.at;
  return {
    move(pointer) {
      to = snap(clamp(pointer.map((feet, axis) => feet + leader.at[axis] - grabbed[axis])), leader.size);
      for (const { id, at } of group) hold(id, { at: at.map((feet, axis) => feet + to[axis] - leader.at[axis]) });
    },
    async drop(_at, { shift }) {
      const fields = { "targets[]": group.map(({ id }) => id), to: formatPlace(to), walk: !shift, map: state.map?.id };
      const done = fields.to !== formatPlace(leader.at) && (await act({ do: "move-together", ...fields }));
      if (!done || String(getToken(leader.id)?.at) !== String(leader.at)) return letGo();
      document.addEventListener("updated", letGo, { once: true });
      setTimeout(letGo, PUSH_WAIT);
    },
    cancel: letGo,
  };
}

if (narrator) {
  addTool({
    label: "Select several",
    icon: "M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2",
    movesTokens: true,
    start: () => select([]),
    stop() {
      selected = [];
      highlight([]);
    },
    tap(_at, { target }) {
      const id = findTokenId(target);
      select(!id ? [] : selected.includes(id) ? selected.filter((each) => each !== id) : [...selected, id]);
    },
    grab(at, { target, shift }) {
      const token = getToken(findTokenId(target));
      return token && selected.includes(token.id) ? dragGroup(token, at) : dragBox(at, shift ? selected : []);
    },
  });
  watch(["tokens"], () => selected.every(getToken) || select(selected.filter(getToken)));
}
