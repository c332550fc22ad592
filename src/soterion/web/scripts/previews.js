// Previews that htmx fetches as a form is filled in. One that fails is marked as outdated, and fetched later.
import { markWaiting } from "./busy.js";
import { waitForConnection } from "./connection.js";
import { makeNotice, showToast } from "./toast.js";

const OUTDATED = "No connection. Any figures here are from before your last change, and will catch up.";
const newest = new WeakMap();
const askedOf = new WeakMap();

/** @param {HtmxRequest} request */
async function fetchLater({ elt, target, xhr, requestConfig }) {
  if (!target.classList.contains("outdated")) {
    if (target.matches("button")) showToast(makeNotice("No connection. This will be fetched once it is back."));
    else target.prepend(makeNotice(OUTDATED));
    target.classList.add("outdated");
  }
  await waitForConnection();
  if (newest.get(target) !== xhr || !elt.isConnected) return;
  htmx.ajax("get", requestConfig.path, { source: elt }).catch(() => {});
}

document.addEventListener("htmx:beforeSend", ({ detail: { target, xhr } }) => {
  newest.set(target, xhr);
  askedOf.set(xhr, target.dataset.refetch);
  xhr.addEventListener("loadend", markWaiting(target));
});
// A late answer would bring back what a region showed before the table changed it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (askedOf.get(detail.xhr) !== detail.target.dataset.refetch) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterSwap", ({ target }) => target.classList.remove("outdated"));
document.addEventListener("htmx:sendError", ({ detail }) => fetchLater(detail));
document.addEventListener("htmx:timeout", ({ detail }) => fetchLater(detail));
