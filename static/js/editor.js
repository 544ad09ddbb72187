// The board editor's clicks and drags. Each fills in a form of the page, which the server carries out.

import { all, one, onEveryPage, within } from "./dom.js";
import { board, onBoard, onDrag } from "./drag.js";
import { send } from "./send.js";
import { pageIn, swap, toast } from "./swap.js";

const HANDLES = "#editor :is([data-spot], [data-corner])";

/** @type {Record<string, [string, string]>} What each tool asks for first, and then. */
const HINTS = {
  name: ["Click an empty spot to add a name there, or a name to change it.", ""],
  join: ["Click one place, and then each that it borders. A second click parts them.", "click each place that it borders, or itself when you have finished."],
  move: ["Click a place or a red cross, and then where it belongs. Or drag it.", "click where it belongs."],
};

/** The selector of what the first of two clicks chose. */
let held = "";
/** Clicks come faster than answers, so each waits for the one before. */
let queue = Promise.resolve();

onEveryPage(() => hold(held));
onDrag(HANDLES, { describe: () => "", drop: moveTo });
document.addEventListener("change", (event) => within(event, "[name=tool]", HTMLInputElement) && hold(""));
document.addEventListener("keydown", (event) => event.key === "Escape" && hold(""));
document.addEventListener("click", (event) => {
  const link = within(event, "a[data-choose]", HTMLElement);
  if (link) {
    event.preventDefault();
    enqueue(() => choose(link.dataset.choose ?? ""));
  } else if (within(event, "#editor .map-window", HTMLElement) && event.detail < 2) {
    click(within(event, HANDLES, SVGElement), event);
  }
});

function tool() {
  return one("[name=tool]:checked", HTMLInputElement)?.value ?? "name";
}

/** @param {() => Promise<unknown>} task */
function enqueue(task) {
  queue = queue.then(task).then(() => {}, () => toast("The server did not answer. Please try again."));
}

/**
 * @param {SVGElement | undefined} handle
 * @param {MouseEvent} event
 */
function click(handle, event) {
  const [first, spot] = [held ? one(held, SVGElement) : undefined, handle?.dataset.spot];
  if (tool() === "move" || (handle && !spot) || first?.dataset.corner) {
    if (first) moveTo(first, event);
    hold(first || !handle ? "" : selectorOf(handle));
  } else if (tool() === "name") {
    const point = percent(event);
    enqueue(() => choose(spot ?? "", spot ? undefined : point));
  } else if (first && spot && handle !== first) {
    const [place, from] = [first.dataset.spot ?? "", held];
    enqueue(() => post({ act: one(from, SVGElement)?.dataset.joins?.split(" ").includes(spot) ? "part" : "join", place, other: spot }));
  } else {
    hold(handle && handle !== first ? selectorOf(handle) : "");
  }
}

/** @param {SVGElement} handle */
function selectorOf({ dataset: { spot, corner } }) {
  return spot ? `#editor [data-spot="${CSS.escape(spot)}"]` : `#editor [data-corner="${corner}"]`;
}

/** @param {string} selector */
function hold(selector) {
  all("#editor .held", SVGElement).forEach((it) => it.classList.remove("held"));
  const handle = selector ? one(selector, SVGElement) : undefined;
  held = handle ? selector : "";
  handle?.classList.add("held");
  const [before, after] = HINTS[handle?.dataset.corner ? "move" : tool()] ?? [];
  one("#tool-hint", HTMLElement)?.replaceChildren(handle ? `${handle.dataset.name}: ${after}` : (before ?? ""));
}

/**
 * @param {Element} handle
 * @param {import("./drag.js").Point} to
 */
function moveTo(handle, to) {
  const [point, place, corner] = [percent(to), handle.getAttribute("data-spot"), handle.getAttribute("data-corner")];
  if (point) enqueue(() => post(place ? { act: "move", place, ...point } : { act: "corner", corner: corner ?? "", ...point }));
}

/** @param {import("./drag.js").Point} point */
function percent(point) {
  const [at, sheet] = [onBoard(point), board()?.viewBox.baseVal];
  return at && sheet && { x: ((100 * at.x) / sheet.width).toFixed(2), y: ((100 * at.y) / sheet.height).toFixed(2) };
}

/** @param {Record<string, string>} fields */
async function post(fields) {
  const form = one("#by-click", HTMLFormElement);
  if (form) await send(form, new URLSearchParams({ page_query: "", ...fields }));
}

/**
 * Shows a place's form or, with no id, that for a new place.
 * @param {string} id
 * @param {Record<string, string>} [point] Where the new one is to be.
 */
async function choose(id, point) {
  if (id !== one("#place [name=place]", HTMLInputElement)?.value) {
    const page = await pageIn(await fetch(`${location.pathname}?${new URLSearchParams({ place: id })}`));
    if (page) swap(page);
  }
  for (const [name, value] of Object.entries(point ?? {})) {
    const field = one(`#place [name=${name}]`, HTMLInputElement);
    if (field) field.value = value;
  }
  if (point) markNew(point);
  one("#place [name=name]", HTMLInputElement)?.focus();
}

/** @param {Record<string, string>} point */
function markNew({ x, y }) {
  const mark = one("#editor .new-spot", SVGElement) ?? document.createElementNS("http://www.w3.org/2000/svg", "circle");
  for (const [name, value] of Object.entries({ class: "new-spot", cx: `${x}%`, cy: `${y}%`, r: "1.4%" })) mark.setAttribute(name, value);
  board()?.append(mark);
}
