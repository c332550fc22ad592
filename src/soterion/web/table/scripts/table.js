// The table's page: its log, what it announces, and a phone's tabs.
import { clone, find, on } from "../../scripts/elements.js";
import { followAdvice } from "../../forecast/scripts/advice.js";
import { dialog } from "../../scripts/dialog.js";
import { followFoes } from "../../actions/scripts/foes.js";
import { parse } from "../../scripts/regions.js";
import { makeNotice, pinToast, showToast } from "../../scripts/toast.js";
import { debounce } from "../../scripts/timers.js";

const LONGEST_WAIT = 3000; // An action that changes nothing is followed by no update.
const FIRST = [".seated .asked [data-first]", ".target[data-first]", "[data-first]"];
const desk = find(".desk");
const play = find("#play");
const log = find("#log");
const herald = find("#herald");

/** @param {string | undefined} numbers @param {boolean} through */
function strike(numbers, through) {
  for (const number of numbers?.split(" ") ?? []) {
    log.querySelector(`[data-number="${number}"]`)?.classList.toggle("undone", through);
  }
}

/** @param {DocumentFragment} fresh */
function addEntries(fresh) {
  const newest = fresh.querySelector(".entry");
  if (!newest) return;
  const added = [...fresh.children].filter((each) => each instanceof HTMLElement);
  log.prepend(...added);
  for (const each of added.reverse()) {
    htmx.process(each);
    strike(each.dataset.strikes, true);
    strike(each.dataset.restores, false);
    for (const { content } of each.querySelectorAll("template.notice")) pinToast(clone(content));
  }
  // Preparing is worth a toast only when it is taken back or brought back.
  if (newest.matches(".preparing:not([data-strikes], [data-restores])")) return;
  // Where the newest entry is out of sight, as on a phone, it is shown as a toast.
  const { top, bottom } = newest.getBoundingClientRect();
  const covered = Math.min(top + 60, bottom) > find(".log-foot").getBoundingClientRect().top + 1;
  if (bottom <= 0 || top > innerHeight - 120 || covered) {
    const copy = clone(newest);
    copy.inert = true;
    find("#toast").classList.toggle("high", Boolean(desk.querySelector(".mapped")));
    showToast(copy);
  }
}

// After an action, the buttons are out of date until its update comes, which may be before or after its answer.
let updatedSinceTap = false;
const endBusy = debounce(() => setBusy(false));

/** @param {boolean} busy */
function setBusy(busy) {
  play.setAttribute("aria-busy", String(busy));
  endBusy(busy ? LONGEST_WAIT : null);
}
for (const tap of ["click", "submit"]) addEventListener(tap, () => (updatedSinceTap = false), { capture: true });
document.addEventListener("played", () => setBusy(!updatedSinceTap));

function focusFirst() {
  FIRST.map((selector) => play.querySelector(selector)).find(Boolean)?.focus({ preventScroll: true });
}
play.addEventListener("adrift", focusFirst);

document.addEventListener("updated", ({ detail }) => {
  updatedSinceTap = true;
  setBusy(false);
  const news = [...play.querySelectorAll("[data-herald]")].map((each) => each.textContent.trim()).join(". ");
  if (news !== herald.textContent) herald.textContent = news;
  addEntries(parse(detail.entries));
  if (document.activeElement?.matches("body, [data-stands-in=lost]") && !dialog.open) focusFirst();
  followTable();
});

const readSceneName = () => document.getElementById("scene-name")?.textContent;
let sceneName = readSceneName();

/** A scene that has just opened is read from its top. */
function followScene() {
  const before = sceneName;
  sceneName = readSceneName();
  if (!sceneName || sceneName === before) return;
  for (let each = document.getElementById("scene-name"); each; each = each.parentElement) each.scrollTop = 0;
}

let turnShown = "";

/** Beside a map the list of fighters may scroll, so bring each into view as their turn comes. */
function followTurn() {
  const row = play.querySelector(".side [aria-current=step]")?.closest(".fighter");
  const side = row?.closest(".side");
  const before = turnShown;
  turnShown = row?.getAttribute("data-fighter") ?? "";
  if (row && side && turnShown !== before && side.scrollHeight > side.clientHeight) {
    row.scrollIntoView({ block: "nearest" });
  }
}

function followTable() {
  followScene();
  followTurn();
  // A phone lists first those who can be attacked.
  for (const row of play.querySelectorAll(".fighter")) {
    row.classList.toggle("in-reach", Boolean(row.querySelector(".target[data-open]")));
  }
  followFoes();
  followAdvice();
}
followTable();

on("click", "#play .target", ({ dataset: { why } }) => why && showToast(makeNotice(why, "warning")));

on("click", "button[data-tab]", ({ dataset: { tab } }) => {
  desk.dataset.tab = tab;
  for (const each of desk.querySelectorAll(".tabs [data-tab]")) {
    each.setAttribute("aria-pressed", String(each.dataset.tab === tab));
  }
  scrollTo(0, 0);
});
