// Shows the board while there is a map. Leaflet and the rest of the board are loaded when the first map comes.
import { notice, pinToast } from "../../scripts/toast.js";
import { element, state, watch } from "./state.js";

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
  return import("./interface.js");
}

// For a script that adds a tool: `boardReady.then((board) => board.addTool(…))`. See interface.js.
export const boardReady = new Promise((resolve) => {
  let started;
  watch(["map"], () => {
    element.hidden = !state.map;
    if (!state.map) return;
    started ??= start().then(resolve, (error) => {
      pinToast(notice("The map could not be loaded. Reload the page to see it.", "warning"));
      throw error;
    });
  });
});
