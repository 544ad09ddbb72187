// Moves counters on a table's board: by dragging, or by a tap on a counter and one on where it goes.
// Each move becomes order text, which is sent at once or, in a round of sealed orders, added to those.

import { placeAt } from "./cells.js";
import { all, make, one, onEveryPage, within } from "./dom.js";
import { board, onBoard, onDrag } from "./drag.js";
import { toast } from "./swap.js";
import { closeInOn } from "./zoom.js";

const LABELS = { flip: "Flip", hide: "Turn face down", reveal: "Reveal", remove: "Remove" };
const SEALED = "That is added to your sealed orders below. Seal them when you have finished.";
/** A counter that is smaller than this on the screen is hard to put in its place. */
const LEGIBLE_PX = 30;

/** Counters of one stack, or one from off the board. @type {(SVGElement | HTMLElement)[]} */
let picked = [];
let faceDown = false;

export function moveCounters() {
  onEveryPage(() => pick(picked.flatMap((old) => all(`#map [data-counter="${old.dataset.counter}"]`, SVGElement))));
  onDrag("#map:has(#counter-bar) :is([data-counter], [data-spare])", {
    describe: (point) => placeAt(point)?.name ?? "",
    drop(thing, point) {
      if (!(thing instanceof SVGElement || thing instanceof HTMLElement)) return;
      if (!picked.includes(thing)) pick([thing]);
      moveTo(placeAt(point)?.id, point);
    },
  });
  document.addEventListener("click", (event) => {
    const spare = within(event, "[data-spare]", HTMLElement);
    if (spare) pick(picked.includes(spare) ? [] : [spare]);
    else if (within(event, "#map:has(#counter-bar) .map-window", HTMLElement) && event.detail < 2) tap(event);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && pick([]));
}

/** @param {MouseEvent} event */
function tap(event) {
  const stack = within(event, "[data-stack]", SVGElement);
  if (picked.length > 0) return moveTo(stack?.dataset.stack ?? placeAt(event)?.id, event);
  const top = stack && all("[data-counter]", SVGElement, stack).at(-1);
  if (!top) return;
  pick([top]);
  closeInOn([top], LEGIBLE_PX / top.getBoundingClientRect().width);
  clearOfBar();
}

/** On a short screen the bar would lie over the board. */
function clearOfBar() {
  const [pane, bar] = [".map-window", "#counter-bar"].map((it) => one(it, HTMLElement)?.getBoundingClientRect());
  if (pane && bar && pane.bottom > bar.top + 1) scrollBy(0, Math.max(0, Math.min(pane.bottom - bar.top, pane.top)));
}

function origin() {
  return picked[0]?.closest("[data-stack]")?.getAttribute("data-stack") ?? "";
}

/**
 * @param {string | undefined} place
 * @param {import("./drag.js").Point} point
 */
function moveTo(place, point) {
  const [first] = picked;
  if (!first || !place || place === origin()) return pick([]);
  if (sealedOrders()) plot(first, point);
  const { spare } = first.dataset;
  give(spare ? `place ${spare} at ${place}${faceDown ? " face down" : ""}` : `move ${named()} to ${place}`);
}

/**
 * Draws a move that is yet to be sealed.
 * @param {Element} counter
 * @param {import("./drag.js").Point} point
 */
function plot(counter, point) {
  const [from, to] = [counter.getAttribute("transform")?.match(/[\d.-]+/g), onBoard(point)];
  if (!to) return;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", "plot");
  path.setAttribute("d", `M${from?.join(" ") ?? ""} ${to.x} ${to.y}m-20 0a20 20 0 1 0 0-1z`);
  board()?.append(path);
}

/** With their place, so that a stale page moves nothing that has gone elsewhere. */
function named() {
  const names = picked.map((it) => it.dataset.counter).join(", ");
  return sealedOrders() ? names : `${names} from ${origin()}`;
}

function sealedOrders() {
  return one("#prompt-sealed textarea", HTMLTextAreaElement);
}

/** @param {string} order */
function give(order) {
  const [sealed, form] = [sealedOrders(), one("#on-board", HTMLFormElement)];
  const field = form && one("[name=orders]", HTMLInputElement, form);
  if (sealed) {
    sealed.value = `${sealed.value.trim()}\n${order}`.trim();
    sealed.dispatchEvent(new Event("input", { bubbles: true }));
    picked.forEach((it) => it.classList.add("plotted"));
    toast(`“${order}”: ${SEALED}`);
  } else if (field) {
    field.value = order;
    form.requestSubmit();
  }
  pick([]);
}

/** @param {typeof picked} counters */
function pick(counters) {
  picked.forEach((it) => it.classList.remove("picked"));
  picked = counters;
  picked.forEach((it) => it.classList.add("picked"));
  faceDown = false;
  one("#counter-bar", HTMLElement)?.replaceChildren(...(picked[0] ? choices(picked[0]) : []));
}

/**
 * What the bar under the board offers for the counters that are picked.
 * @param {SVGElement | HTMLElement} first
 */
function choices(first) {
  const can = (/** @type {string} */ verb) => picked.every((it) => verb === "remove" || it.dataset.verbs?.split(" ").includes(verb));
  const cancel = button("Cancel", () => pick([]));
  const hint = make("strong", "bad", "Now tap where it goes.");
  if (first.dataset.spare) {
    const hide = can("hide") ? [box("Face down", false, (ticked) => (faceDown = ticked))] : [];
    return [make("div", "row", hint, ...hide, cancel)];
  }
  const stack = all("[data-counter]", SVGElement, first.closest("[data-stack]") ?? first).reverse();
  const toggle = (/** @type {SVGElement} */ counter) => () => pick(stack.filter((it) => picked.includes(it) !== (it === counter)));
  const boxes = stack.map((it) => box(it.querySelector("title")?.textContent ?? "", picked.includes(it), toggle(it)));
  const whole = picked.length < stack.length ? [button("The whole stack", () => pick(stack))] : [];
  const verbs = Object.entries(LABELS).filter(([verb]) => can(verb)).map(([verb, label]) => button(label, () => give(`${verb} ${named()}`)));
  return [make("div", "options", ...boxes), make("div", "row", hint, ...whole, ...verbs, cancel)];
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const button = make("button", "button small", label);
  button.addEventListener("click", action);
  return button;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(ticked: boolean) => void} action
 */
function box(label, checked, action) {
  const input = Object.assign(make("input", ""), { type: "checkbox", checked });
  input.addEventListener("change", () => action(input.checked));
  return make("label", "option", input, label);
}
