// Posts one request, and finds out whether it was applied even if the reply is lost.
import { waitForConnection } from "./connection.js";
import { ask, toQuery } from "./requests.js";
import { forget, keep, recallAll } from "./storage.js";

export const NOT_ARRIVED = 410;
const REMEMBERED = 24 * 3600 * 1000; // The server keeps its receipts for longer.
/** @type {Map<string, Unanswered>} */
const unanswered = new Map();

// crypto.randomUUID is missing on plain HTTP, which is how phones reach a laptop.
const makeId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
/** @param {string} address @param {BodyInit} body */
const post = (address, body) => ask(address, { method: "POST", body }).catch(() => null);

/** @param {Fields} fields */
function encode(fields) {
  if (!fields.some(([, value]) => value instanceof File)) return toQuery(fields);
  const body = new FormData();
  fields.forEach(([name, value]) => body.append(name, value));
  return body;
}

/** @param {string} id @returns {Promise<Answer>} */
async function fetchOutcome(id) {
  for (;;) {
    const answer = await post("/outcome", new URLSearchParams({ id }));
    if (answer && answer.status !== 429 && answer.status < 500) {
      forget(`unanswered ${id}`);
      return { ...answer, late: true };
    }
    await waitForConnection();
  }
}

/**
 * Post `fields` under a new id. If the reply is lost, call `onLost` and keep asking for the outcome, which has the
 * status NOT_ARRIVED if the server never got the request. `typing` is the key of the form's draft.
 * @param {string} address @param {Fields} fields @param {string | null} typing @param {() => void} onLost
 */
export async function deliver(address, fields, typing, onLost) {
  const id = makeId();
  const note = { id, page: location.pathname, typing, sent: Date.now() };
  unanswered.set(id, note);
  try {
    const answer = await post(address, encode([...fields, ["id", id]]));
    if (answer) return answer;
    keep(`unanswered ${id}`, note);
    onLost();
    return await fetchOutcome(id);
  } finally {
    unanswered.delete(id);
  }
}

/** Look up the outcome of each request that an earlier page left unanswered. */
export function resumeUnanswered() {
  return recallAll("unanswered ").flatMap(({ id, page, typing, sent }) => {
    if (Date.now() - sent < REMEMBERED) return [{ page, typing, answer: fetchOutcome(id) }];
    forget(`unanswered ${id}`);
    return [];
  });
}

addEventListener("pagehide", () => unanswered.forEach((note, id) => keep(`unanswered ${id}`, note)));
