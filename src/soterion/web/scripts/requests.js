// Asking the server.
import { parse } from "./regions.js";

export const base = document.querySelector("[data-base]")?.dataset.base ?? "/";
const PATIENCE = 15000;

// Rejects if no answer comes from Soterion itself. An upload may take as long as it needs.
export async function ask(address, options = {}) {
  const csrf = document.cookie.match(/soterion-csrf=([^;]+)/)?.[1] ?? "";
  const headers = { "HX-Request": "true", "X-CSRFToken": csrf };
  const patience = new AbortController();
  const timer = options.body instanceof FormData ? null : setTimeout(() => patience.abort(), PATIENCE);
  try {
    const response = await fetch(address, { headers, signal: patience.signal, ...options });
    const html = await response.text();
    const content = parse(html);
    if (response.status > 500 && !content.querySelector(".refusal")) throw new Error("A proxy answered");
    return { ok: response.ok, status: response.status, headers: response.headers, html, content };
  } finally {
    clearTimeout(timer);
  }
}
