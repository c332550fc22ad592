// The board's requests to the server: queries and actions.
import { base } from "../../scripts/requests.js";
import { send } from "../../scripts/sending.js";
import { clearToast } from "../../scripts/toast.js";
import { element } from "./state.js";
import { abortAfter } from "../../scripts/timers.js";

const TIMEOUT = 10000;
export const RETRY = 2000;

/** @param {unknown} value */
const encode = (value) => (Array.isArray(value) ? JSON.stringify(value) : String(value));

/** Leave out nulls, and send a list as JSON unless its name ends in "[]". @param {Values} fields */
function toQuery(fields) {
  const query = new URLSearchParams();
  for (const [name, is] of Object.entries(fields)) {
    const values = name.endsWith("[]") ? [is].flat() : [is];
    values.filter((each) => each != null).forEach((each) => query.append(name, encode(each)));
  }
  return query;
}

/** @param {Place} at */
export const formatPlace = (at) => at.map((feet) => feet.toFixed(2)).join(", ");
/** @param {string} route @param {Values} fields */
export const makeUrl = (route, fields = {}) => `${base}board/${route}?${toQuery(fields)}`;

/** Fetch JSON, or return null if that fails. @param {string} from */
export async function fetchData(from) {
  const response = await fetch(from, { signal: abortAfter(TIMEOUT) }).catch(() => null);
  return response?.ok ? response.json().catch(() => null) : null;
}

/**
 * Make a query that is repeated as a pointer moves. It has one request under way, and then sends only the newest.
 * @template {keyof BoardReplies} Route @param {Route} route
 * @param {(answer: BoardReplies[Route] | null, newest: boolean) => void} draw
 */
export function makeQuery(route, draw) {
  let wanted = "";
  let asking = false;
  /** @param {Values} fields */
  async function ask(fields) {
    wanted = makeUrl(route, fields);
    if (asking) return;
    asking = true;
    for (let asked = ""; wanted && asked !== wanted;) {
      asked = wanted;
      const answer = await fetchData(asked);
      if (wanted) draw(answer, asked === wanted);
    }
    asking = false;
  }
  return { ask, stop: () => (wanted = "") };
}

/** @param {string} route @param {Values} fields */
export async function post(route, fields) {
  clearToast();
  const answer = await send(element, { address: base + route, fields: [...toQuery(fields)] });
  return Boolean(answer?.ok);
}

/** Send an action, and return whether it was applied. @param {Values} fields */
export const act = (fields) => post("act", fields);
