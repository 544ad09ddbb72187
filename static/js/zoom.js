// Zooms the map by buttons, keys, a double click, pinch or Ctrl and the wheel, and pans it by dragging.
// The map grows inside a window that scrolls, so touch and the arrow keys pan it unaided.

import { one, onEveryPage, within } from "./dom.js";

/** A map can always be enlarged so many times, and a vast one until each of its units is so many pixels. */
const [MOST, PX_A_UNIT] = [8, 0.8];
const STEP = 1.5;
/** A press that travels further than this is a drag, and no click. */
const SLACK_PX = 5;
/** A map no wider than the first is too small to choose on, and is enlarged to the second. */
const [SMALL_PX, LEGIBLE_PX] = [600, 1000];

/** @type {Record<string, number | undefined>} */
const FACTORS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: Number.MIN_VALUE };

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
  pane.style.setProperty("--zoom", String(bounded(pane, levelOf(pane) * factor)));
  const after = map.getBoundingClientRect();
  pane.scrollBy(
    after.left + ((point.x - before.left) / before.width) * after.width - point.x,
    after.top + ((point.y - before.top) / before.height) * after.height - point.y,
  );
}

/** @param {HTMLElement} pane */
function levelOf(pane) {
  return Number(pane.style.getPropertyValue("--zoom") || 1);
}

/**
 * The nearest level that the map can be zoomed to.
 * @param {HTMLElement} pane
 * @param {number} level
 */
function bounded(pane, level) {
  const units = pane.querySelector("svg")?.viewBox.baseVal;
  const most = Math.max(MOST, (PX_A_UNIT * Math.max(units?.width ?? 0, units?.height ?? 0)) / pane.clientWidth);
  return Math.min(most, Math.max(1, level));
}

/**
 * Where the map is too small to choose on, enlarges it round some of its places.
 * @param {Element[]} places
 * @param {number} [factor] By how much, if the caller knows.
 */
export function closeInOn(places, factor) {
  const pane = one(".map-window", HTMLElement);
  if (!pane || places.length === 0 || (factor ? factor <= 1 : pane.scrollWidth > SMALL_PX)) return;
  zoom(pane, factor ?? LEGIBLE_PX / pane.scrollWidth, middleOf(places));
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

/**
 * While the fingers move the map is only stretched, since drawing a vast one takes many frames.
 * @param {HTMLElement} pane
 */
function zoomByPinch(pane) {
  /** @type {{ span: number, x: number, y: number, factor: number } | undefined} */
  let pinched;
  const pinch = (/** @type {TouchEvent} */ event) => {
    const [[a, b], map] = [event.touches, pane.firstElementChild];
    if (!(map instanceof SVGElement || map instanceof HTMLElement)) return;
    if (!a || !b) {
      if (!pinched) return;
      Object.assign(map.style, { scale: "", transformOrigin: "", willChange: "" });
      zoom(pane, pinched.factor, pinched);
      pinched = undefined;
      return;
    }
    if (event.cancelable) event.preventDefault();
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    if (!pinched) {
      const { left, top } = map.getBoundingClientRect();
      pinched = { span, x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, factor: 1 };
      Object.assign(map.style, { transformOrigin: `${pinched.x - left}px ${pinched.y - top}px`, willChange: "scale" });
    }
    pinched.factor = bounded(pane, (levelOf(pane) * span) / pinched.span) / levelOf(pane);
    map.style.scale = String(pinched.factor);
  };
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) pane.addEventListener(type, pinch, { passive: false });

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
