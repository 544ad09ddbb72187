// Answers by clicking the map. The forms say which places are legal: a click only fills one in,
// and the button under the map sends it.

import { all, make, one, onEveryPage, within } from "./dom.js";

/** The place that was clicked, and the question that it was clicked for. */
let chosen = { place: "", question: "" };

export function answerOnMap() {
  onEveryPage(() => choose(chosen.question === question() ? chosen.place : ""));
  document.addEventListener("click", (event) => {
    if (!within(event, ".map-window", HTMLElement)) return;
    choose(within(event, "[data-place]", SVGElement)?.dataset.place ?? "");
    controlsFor(chosen.place).forEach(pick);
  });
  document.addEventListener("change", (event) => {
    const control = event.target instanceof HTMLSelectElement ? event.target.selectedOptions[0] : event.target;
    if (control instanceof HTMLElement && control.closest("#ask")) choose(control.dataset.picks ?? "");
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && choose(""));
  document.addEventListener("chancery:sent", () => choose(""));
}

function question() {
  return one("#ask [name=prompt]", HTMLInputElement)?.value ?? "";
}

/**
 * The radio buttons, options and whole forms that stand for a place.
 * @param {string} place
 */
function controlsFor(place) {
  return all("#ask [data-picks]", HTMLElement).filter((control) => control.dataset.picks === place);
}

/** @param {HTMLElement} control */
function pick(control) {
  if (control instanceof HTMLInputElement) control.checked = true;
  if (control instanceof HTMLOptionElement) control.selected = true;
}

/** @param {string} place */
function choose(place) {
  chosen = { place, question: question() };
  markLegalPlaces();
  one("#map-choice", HTMLElement)?.replaceChildren(...controlsFor(place).map(confirmation));
}

/** Lays a copy of each place over the whole map, to shade it or to light it up. */
function markLegalPlaces() {
  for (const copy of all(".halo, .veil", SVGElement)) copy.remove();
  const shapes = all(".map-window [data-place]", SVGElement);
  const { halo = [], veil = [], "halo chosen": picked = [] } = Object.groupBy(shapes, markOf);
  if (veil.length === shapes.length) return;
  for (const shape of [...veil, ...halo, ...picked]) {
    const copy = /** @type {SVGElement} */ (shape.cloneNode(true));
    copy.removeAttribute("id");
    copy.setAttribute("class", markOf(shape));
    shape.ownerSVGElement?.append(copy);
  }
}

/** @param {SVGElement} shape */
function markOf({ dataset: { place = "" } }) {
  if (controlsFor(place).length === 0) return "veil";
  return place === chosen.place ? "halo chosen" : "halo";
}

/**
 * A button that gives one answer, beside what would follow from it.
 * @param {HTMLElement} control
 */
function confirmation(control) {
  const form = control.closest("form");
  const label = [form?.querySelector("button")?.textContent?.trim(), control.dataset.label].filter(Boolean).join(": ");
  const notes = new Set([control.dataset.note, form?.dataset.note].filter(Boolean));
  const button = make("button", "button primary", label);
  button.addEventListener("click", () => {
    pick(control);
    form?.requestSubmit();
  });
  return make("div", "answer", button, make("span", "quiet", [...notes].join(" ")));
}
