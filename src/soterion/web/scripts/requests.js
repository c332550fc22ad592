// Fetching HTML from the server.
import { parse } from "./regions.js";
import { abortAfter } from "./timers.js";

export const base = document.querySelector("[data-base]")?.dataset.base ?? "/";
const TIMEOUT = 15000;

/** @param {Fields | FormData} fields */
export const toQuery = (fields) => new URLSearchParams([...fields].map(([name, value]) => [name, String(value)]));

/**
 * Fetch HTML, and reject unless Soterion itself answers. Only an upload has no time limit.
 * @param {string | URL} address @param {RequestInit} options @returns {Promise<Answer>}
 */
export async function ask(address, options = {}) {
  const csrf = document.cookie.match(/soterion-csrf=([^;]+)/)?.[1] ?? "";
  const headers = { "HX-Request": "true", "X-CSRFToken": csrf };
  const signal = options.body instanceof FormData ? null : abortAfter(TIMEOUT);
  const response = await fetch(address, { headers, signal, ...options });
  const html = await response.text();
  const content = parse(html);
  if (response.status > 500 && !content.querySelector(".refusal")) throw new Error("A proxy answered");
  return { ok: response.ok, status: response.status, headers: response.headers, html, content };
}
