// Getting one request to the server, and knowing for certain what became of it.
import { reconnected } from "./connection.js";
import { ask } from "./requests.js";
import { forget, keep, kept } from "./storage.js";

export const NOT_ARRIVED = 410;
const REMEMBERED = 24 * 3600 * 1000; // The server keeps its receipts for longer.
const unanswered = new Map();

// crypto.randomUUID is missing on plain HTTP, which is how phones reach a laptop.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const post = (address, body) => ask(address, { method: "POST", body }).catch(() => null);

function encoded(fields) {
  if (!fields.some(([, value]) => value instanceof File)) return new URLSearchParams(fields);
  const body = new FormData();
  fields.forEach(([name, value]) => body.append(name, value));
  return body;
}

async function outcome(id) {
  for (;;) {
    const answer = await post("/outcome", new URLSearchParams({ id }));
    if (answer && answer.status !== 429 && answer.status < 500) {
      forget(`unanswered ${id}`);
      return { ...answer, late: true };
    }
    await reconnected();
  }
}

// Sends `fields`, a list of pairs, under a new id. If the reply is lost, this calls `onLost` and keeps asking what
// happened. That answer is `late`: it has the reply's headers and no body, or the status NOT_ARRIVED.
// `typing` is the key under which the form's draft is kept.
export async function deliver(address, fields, typing, onLost) {
  const id = newId();
  const note = { id, page: location.pathname, typing, sent: Date.now() };
  unanswered.set(id, note);
  try {
    const answer = await post(address, encoded([...fields, ["id", id]]));
    if (answer) return answer;
    keep(`unanswered ${id}`, note);
    onLost();
    return await outcome(id);
  } finally {
    unanswered.delete(id);
  }
}

// What became of each request that an earlier page left unanswered.
export function leftUnanswered() {
  return kept("unanswered ").flatMap(({ id, page, typing, sent }) => {
    if (Date.now() - sent < REMEMBERED) return [{ page, typing, answer: outcome(id) }];
    forget(`unanswered ${id}`);
    return [];
  });
}

addEventListener("pagehide", () => unanswered.forEach((note, id) => keep(`unanswered ${id}`, note)));
