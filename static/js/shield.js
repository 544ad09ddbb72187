// Keeps the second half of a double click from landing on whatever has come under the pointer: for a
// moment, an invisible patch covers the spot. Without a script, `controls.css` stills a new page's buttons.

import { make, within } from "./dom.js";
import { handedOn, handOn } from "./storage.js";

/** A second click this soon belongs to the first. */
const DOUBLE_CLICK_MS = 1000;
/** Nobody has read a page that changed less than this long ago. */
const REACTION_MS = 500;
/** A click older than this did not lead to the page that has just opened. */
const NAVIGATION_MS = 30_000;
const SENDING_FORM = "form[method=post], .map-choice form";

const patch = make("div", "shield");
/** Where the pointer last was. */
let pointer = { x: -1, y: -1 };
/** Where and when it last clicked. */
let click = { x: -1, y: -1, at: 0 };
/** What had the focus when a form was sent, until something else is typed. @type {Element | null} */
let pressed = null;
/** Whether a form was last sent by the pointer, and not by a key. */
let byPointer = false;
let [until, timer] = [0, 0];

export function absorbSecondClicks() {
  document.addEventListener("pointermove", ({ clientX: x, clientY: y }) => (pointer = { x, y }));
  document.addEventListener("click", (event) => {
    byPointer = event.detail > 0;
    if (byPointer) click = { x: event.clientX, y: event.clientY, at: Date.now() };
  }, true);
  document.addEventListener("submit", (event) => {
    if (!within(event, SENDING_FORM, HTMLFormElement)) return;
    pressed = document.activeElement;
    holdOff(DOUBLE_CLICK_MS);
  }, true);
  document.addEventListener("input", () => (pressed = null));
  document.addEventListener("keydown", (event) => {
    const sends = event.key === "Enter" ? !(pressed instanceof HTMLTextAreaElement) : event.key === " " && pressed instanceof HTMLButtonElement;
    if (sends && event.target === pressed && (event.repeat || Date.now() < until)) event.preventDefault();
  }, true);
  addEventListener("pagehide", () => handOn("click", JSON.stringify(click)));
  takeOverFromLastPage();
}

/**
 * Ignores a repeat of the click or the key that sent a form.
 * @param {number} [ms] By default, for long enough to take in the answer that has just been shown.
 */
export function holdOff(ms = REACTION_MS) {
  until = Math.max(until, Date.now() + ms);
  if (byPointer) cover(click, until - Date.now());
}

/**
 * Makes a change that the player did not ask for. A click that was aimed before it is ignored.
 * @param {() => void} change
 */
export function underPointer(change) {
  const aim = () => {
    const button = document.elementFromPoint(pointer.x, pointer.y)?.closest("button");
    return button?.form ? [button.form.getAttribute("id"), button.textContent, button.form.querySelector("[name=prompt]")?.getAttribute("value")].join() : "";
  };
  const before = aim();
  change();
  if (![before, ""].includes(aim())) cover(pointer, REACTION_MS);
}

function takeOverFromLastPage() {
  // This ends the style sheet's own stilling of buttons.
  document.documentElement.dataset.shielded = "";
  /** @type {typeof click} */
  const last = JSON.parse(handedOn("click") || JSON.stringify(click));
  const since = Date.now() - last.at;
  // A row of tabs, or of pages, can be clicked through at any speed.
  if (since > NAVIGATION_MS || document.elementFromPoint(last.x, last.y)?.closest("nav a")) return;
  cover(last, Math.max(DOUBLE_CLICK_MS - since, REACTION_MS));
}

/**
 * @param {{ x: number, y: number }} spot
 * @param {number} ms
 */
function cover({ x, y }, ms) {
  Object.assign(patch.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(patch);
  clearTimeout(timer);
  timer = setTimeout(() => patch.remove(), ms);
}
