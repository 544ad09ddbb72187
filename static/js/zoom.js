// Zooms the map by buttons, keys, a double click, pinch or Ctrl and the wheel, and pans it by dragging.
// The map grows inside a window that scrolls, so touch and the arrow keys pan it unaided.

import { one, onEveryPage, within } from "./dom.js";

const MOST = 8;
const STEP = 1.5;
/** A press that travels further than this is a drag, and no click. */
const SLACK_PX = 5;
/** A map no wider than the first is too small to choose on, and is enlarged to the second. */
const [SMALL_PX, LEGIBLE_PX] = [600, 1000];

/** @type {Record<string, number | undefined>} */
const FACTORS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 1 / MOST };

/** @type {WeakSet<HTMLElement>} */
const ready = new WeakSet();

export function zoomMaps() {
  onEveryPage(() => {
    const pane = one(".map-window", HTMLElement);
    if (!pane || ready.has(pane)) return;
    ready.add(pane);
    zoomByKeys(pane);
    zoomByPinch(pane);
    panByDrag(pane);
    pane.addEventListener("dblclick", (event) => zoom(pane, event.shiftKey ? 1 / STEP : STEP, event));
  });
}

/**
 * Zooms by a factor, keeping one point of the screen over the same place.
 * @param {HTMLElement} pane
 * @param {number} factor
 * @param {{x: number, y: number}} point
 */
function zoom(pane, factor, point) {
  const map = pane.firstElementChild;
  if (!map) return;
  const before = map.getBoundingClientRect();
  const level = Number(pane.style.getPropertyValue("--zoom") || 1) * factor;
  pane.style.setProperty("--zoom", String(Math.min(MOST, Math.max(1, level))));
  const after = map.getBoundingClientRect();
  pane.scrollBy(
    after.left + ((point.x - before.left) / before.width) * after.width - point.x,
    after.top + ((point.y - before.top) / before.height) * after.height - point.y,
  );
}

/**
 * Where the map is too small to choose on, enlarges it round some of its places.
 * @param {Element[]} places
 */
export function closeInOn(places) {
  const pane = one(".map-window", HTMLElement);
  if (!pane || pane.scrollWidth > SMALL_PX || places.length === 0) return;
  zoom(pane, LEGIBLE_PX / pane.scrollWidth, middleOf(places));
  const [from, to] = [middleOf(places), middleOf([pane])];
  pane.scrollBy(from.x - to.x, from.y - to.y);
}

/** @param {Element[]} elements */
function middleOf(elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  return {
    x: boxes.reduce((sum, box) => sum + box.left + box.width / 2, 0) / boxes.length,
    y: boxes.reduce((sum, box) => sum + box.top + box.height / 2, 0) / boxes.length,
  };
}

/**
 * Buttons and keys close in on the places that can be clicked, if there are any.
 * @param {HTMLElement} pane
 */
function zoomByKeys(pane) {
  const press = (/** @type {string | undefined} */ key) => {
    const factor = FACTORS[key ?? ""];
    const whole = pane.scrollWidth <= pane.clientWidth;
    const places = whole ? [...pane.querySelectorAll(".halo")] : [];
    if (factor) zoom(pane, factor, middleOf(places.length > 0 ? places : [pane]));
  };
  pane.parentElement?.addEventListener("click", (event) => press(within(event, "[data-zoom]", HTMLElement)?.dataset.zoom));
  pane.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey) press(event.key);
  });
}

/** @param {HTMLElement} pane */
function zoomByPinch(pane) {
  let span = 0;
  const pinch = (/** @type {TouchEvent} */ event) => {
    const [a, b] = event.touches;
    if (!a || !b) return;
    if (event.cancelable) event.preventDefault();
    const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (event.type === "touchmove" && span > 0) {
      zoom(pane, now / span, { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 });
    }
    span = now;
  };
  pane.addEventListener("touchstart", pinch, { passive: false });
  pane.addEventListener("touchmove", pinch, { passive: false });

  // A touchpad reports its pinch as Ctrl and the wheel.
  const wheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(pane, Math.min(STEP, Math.max(1 / STEP, Math.exp(-event.deltaY / 100))), event);
  };
  pane.addEventListener("wheel", wheel, { passive: false });
}

/** @param {HTMLElement} pane */
function panByDrag(pane) {
  let travelled = 0;
  pane.addEventListener("pointerdown", () => (travelled = 0));
  pane.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1) return;
    travelled += Math.hypot(event.movementX, event.movementY);
    pane.scrollBy(-event.movementX, -event.movementY);
  });
  pane.addEventListener("click", (event) => travelled > SLACK_PX && event.stopPropagation(), { capture: true });
}
