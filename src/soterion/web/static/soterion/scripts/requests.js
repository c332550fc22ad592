// Asking the server.
import { parse } from "./regions.js";

export const base = document.querySelector("[data-base]")?.dataset.base ?? "/";
export const csrf = () => document.cookie.match(/soterion-csrf=([^;]+)/)?.[1] ?? "";

export async function ask(address, options = {}) {
  const headers = { "HX-Request": "true", "X-CSRFToken": csrf() };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 15000);
  try {
    const response = await fetch(address, { headers, signal: patience.signal, ...options });
    return { ok: response.ok, status: response.status, content: parse(await response.text()) };
  } finally {
    clearTimeout(timer);
  }
}
