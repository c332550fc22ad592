// Shows the board while there is a map. Leaflet and the rest of the board are loaded when the first map comes. The
// board fetches walls by hash and asks the server for routes and areas, so updates stay small and no rule is in a
// script.
import { makeNotice, pinToast } from "../../scripts/toast.js";
import { element, state, watch } from "./state.js";

/** @param {string} tag @param {object} attributes */
function load(tag, attributes) {
  return new Promise((onload, onerror) => {
    element.before(Object.assign(document.createElement(tag), attributes, { onload, onerror }));
  });
}

async function start() {
  const { leaflet } = element.dataset;
  await Promise.all([
    load("link", { rel: "stylesheet", href: `${leaflet}leaflet.css` }),
    load("script", { src: `${leaflet}leaflet.js` }),
  ]);
  return import("./api.js");
}

watch(["map"], () => (element.hidden = !state.map));
const firstMap = new Promise((resolve) => watch(["map"], () => state.map && resolve(state.map)));

/** Resolves to the board's API once there is a map. */
export const boardReady = firstMap.then(start).catch((error) => {
  pinToast(makeNotice("The map could not be loaded. Reload the page to see it.", "warning"));
  throw error;
});
