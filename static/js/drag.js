// Drags something across a map. Only a small copy of it moves, so a vast board is not drawn again.

import { make, one, within } from "./dom.js";

/** A press that travels further than this is a drag, and no click. */
const SLACK_PX = 6;
/** A finger on anything smaller means to pan. */
const LEAST_TOUCHED_PX = 22;

/** @typedef {{ x: number, y: number }} Point On the screen. */

/**
 * @typedef {object} Dragging
 * @property {(point: Point) => string} describe What is under the pointer.
 * @property {(thing: Element, point: Point) => void} drop
 */

export function board() {
  return one(".map-window > svg", SVGSVGElement);
}

/**
 * A point of the screen in the units of the board, if it is over the part that is in sight.
 * @param {Point} point
 */
export function onBoard({ x, y }) {
  const [svg, pane] = [board(), one(".map-window", HTMLElement)?.getBoundingClientRect()];
  if (!svg || !pane || x < pane.left || x > pane.right || y < pane.top || y > pane.bottom) return undefined;
  const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()?.inverse());
  const { width, height } = svg.viewBox.baseVal;
  return at.x >= 0 && at.y >= 0 && at.x <= width && at.y <= height ? at : undefined;
}

/**
 * @param {string} selector What can be dragged.
 * @param {Dragging} dragging
 */
export function onDrag(selector, dragging) {
  document.addEventListener("pointerdown", (down) => {
    const thing = within(down, selector, Element);
    if (!thing || !down.isPrimary || down.button !== 0) return;
    const isTouchable = thing instanceof SVGElement && thing.getBoundingClientRect().width >= LEAST_TOUCHED_PX;
    if (down.pointerType === "mouse" || isTouchable) follow(thing, down, dragging);
  });
}

/**
 * @param {Element} thing
 * @param {PointerEvent} down
 * @param {Dragging} dragging
 */
function follow(thing, down, { describe, drop }) {
  const listening = new AbortController();
  const options = { capture: true, passive: false, signal: listening.signal };
  const caption = make("span", "");
  /** @type {HTMLElement | undefined} */
  let ghost;
  const end = () => {
    listening.abort();
    ghost?.remove();
  };
  document.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), options);
  document.addEventListener("pointermove", (event) => {
    event.stopPropagation();
    if (!ghost && Math.hypot(event.x - down.x, event.y - down.y) <= SLACK_PX) return;
    const under = describe(event);
    ghost ??= document.body.appendChild(make("div", "ghost", caption, copyOf(thing)));
    if (caption.textContent !== under) caption.textContent = under;
    ghost.style.transform = `translate(${event.x}px, ${event.y}px)`;
  }, options);
  document.addEventListener("pointerup", (event) => {
    end();
    if (!ghost) return;
    // The click that may follow is the end of this drag.
    document.addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(1) });
    drop(thing, event);
  }, options);
  // A second finger begins a pinch.
  for (const type of ["pointercancel", "pointerdown"]) document.addEventListener(type, end, options);
}

/** @param {Element} thing */
function copyOf(thing) {
  if (!(thing instanceof SVGGraphicsElement)) return make("b", "", thing.textContent ?? "");
  const [copy, svg] = [/** @type {Element} */ (thing.cloneNode(true)), document.createElementNS("http://www.w3.org/2000/svg", "svg")];
  const { x, y, width, height } = thing.getBBox();
  copy.removeAttribute("transform");
  svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  svg.append(copy);
  return svg;
}
