// The board's questions to the server, and its actions.
import { base } from "../../scripts/requests.js";
import { send } from "../../scripts/sending.js";
import { clearToast } from "../../scripts/toast.js";
import { element } from "./state.js";

const PATIENCE = 10000;
export const RETRY = 2000;

const written = (value) => (Array.isArray(value) ? JSON.stringify(value) : String(value));
const values = (name, is) => (name.endsWith("[]") ? is : [is]).filter((each) => each != null).map(written);
const pairs = (fields) => Object.entries(fields).flatMap(([name, is]) => values(name, is).map((each) => [name, each]));

export const placeText = (at) => at.map((feet) => feet.toFixed(2)).join(", ");
export const address = (route, fields = {}) => `${base}board/${route}?${new URLSearchParams(pairs(fields))}`;

// Gives null if there is no good answer.
export async function fetchData(from) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  const answer = fetch(from, { signal: patience.signal }).then((response) => (response.ok ? response.json() : null));
  return answer.catch(() => null).finally(() => clearTimeout(timer));
}

// For what is asked as a pointer moves: one request at a time, and then only the newest question.
export function follower(route, draw) {
  let wanted = null;
  let asking = false;
  async function ask(fields) {
    wanted = address(route, fields);
    if (asking) return;
    asking = true;
    for (let asked; wanted && asked !== wanted;) {
      asked = wanted;
      const answer = await fetchData(asked);
      if (wanted) draw(answer, asked === wanted);
    }
    asking = false;
  }
  return { ask, stop: () => (wanted = null) };
}

export async function post(route, fields) {
  clearToast();
  const answer = await send(element, { address: base + route, fields: pairs(fields) });
  return Boolean(answer?.ok);
}

// A list is sent as JSON unless its name ends in "[]", and a field that is null is left out.
export const act = (fields) => post("act", fields);
