// Answers by clicking the map. The forms say which places are legal: a click only fills one in,
// and the button under the map sends it.
//
// A form with a place of its own and places among its choices is a journey, and takes two clicks:
// one on where it sets out, and one on where it ends.

import { all, make, one, onEveryPage, within } from "./dom.js";
import { markPlaces } from "./marks.js";
import { closeInOn } from "./zoom.js";

/** The place that was clicked, the id of the journey under way, and the question that both are for. */
let chosen = { place: "", journey: "", question: "" };

export function answerOnMap() {
  onEveryPage(() => (chosen.question === question() ? choose(chosen.place, chosen.journey) : choose("")));
  document.addEventListener("click", (event) => {
    if (within(event, ".map-window", HTMLElement)) click(within(event, "[data-place]", SVGElement)?.dataset.place ?? "");
  });
  document.addEventListener("change", (event) => {
    const control = event.target instanceof HTMLSelectElement ? event.target.selectedOptions[0] : event.target;
    if (!(control instanceof HTMLElement) || !control.closest("#ask")) return;
    const form = control.closest("form");
    if (!isJourney(form)) choose(control.dataset.picks ?? "");
    else if (control.dataset.picks) choose(control.dataset.picks, form?.getAttribute("id") ?? "");
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && choose(""));
  document.addEventListener("chancery:sent", () => choose(""));
}

function question() {
  return one("#ask [name=prompt]", HTMLInputElement)?.value ?? "";
}

/** @param {Element | null} form */
function isJourney(form) {
  return Boolean(form?.matches("form[data-picks]:has([data-picks])"));
}

/** @param {string} place */
function journeysFrom(place) {
  return all("#ask form[data-picks]", HTMLFormElement).filter((form) => form.dataset.picks === place && isJourney(form));
}

function journey() {
  return all("#ask form[data-picks]", HTMLFormElement).find((form) => form.id === chosen.journey);
}

/** The radio buttons, options and whole forms that the next click can stand for. */
function controls() {
  const form = journey();
  if (form) return all("[data-picks]", HTMLElement, form);
  return all("#ask [data-picks]", HTMLElement).filter((control) => control.matches("form") || !isJourney(control.closest("form")));
}

/** @param {string} place */
function click(place) {
  const ends = journey() && controls().some((control) => control.dataset.picks === place);
  choose(place, ends ? chosen.journey : journeysFrom(place)[0]?.id);
  controls().filter((control) => control.dataset.picks === place).forEach(pick);
  if (!ends && journey()) closeInOn(all(".halo.chosen", SVGElement));
}

/** @param {HTMLElement} control */
function pick(control) {
  if (control instanceof HTMLInputElement) control.checked = true;
  if (control instanceof HTMLOptionElement) control.selected = true;
}

/**
 * @param {string} place
 * @param {string} [id] The journey's.
 */
function choose(place, id = "") {
  chosen = { place, journey: id, question: question() };
  const form = journey();
  const legal = new Map(controls().map(({ dataset }) => [dataset.picks ?? "", form ? (dataset.note ?? "") : ""]));
  if (form) legal.set(form.dataset.picks ?? "", "");
  markPlaces(legal, [place, form?.dataset.picks ?? ""]);

  const here = controls().filter((control) => control.dataset.picks === place).map(confirmation);
  one("#map-choice", HTMLElement)?.replaceChildren(...(form ? [setOut(form), ...(here.length > 0 ? here : atHome(form))] : here));
}

/** @param {HTMLFormElement | null} form */
function labelOf(form) {
  return form?.querySelector("button")?.textContent?.trim() ?? "";
}

/**
 * Names the journey, among any others from the same place.
 * @param {HTMLFormElement} form
 */
function setOut(form) {
  const others = journeysFrom(form.dataset.picks ?? "");
  const list = make("select", "", ...others.map((other) => new Option(labelOf(other), other.id, false, other === form)));
  list.ariaLabel = "Who sets out";
  list.addEventListener("change", () => choose(chosen.place, list.value));
  const cancel = make("button", "button small", "Cancel");
  cancel.addEventListener("click", () => choose(""));
  return make("div", "set-out", others.length > 1 ? list : make("strong", "", labelOf(form)), cancel);
}

/**
 * What is asked before a journey has an end, and what can be done without setting out.
 * @param {HTMLFormElement} form
 */
function atHome(form) {
  const staying = all("#ask form[data-picks]", HTMLFormElement).filter((other) => other.dataset.picks === form.dataset.picks && !isJourney(other));
  const hint = make("p", "quiet", `${form.dataset.note ?? ""} `, make("strong", "bad", "Now choose an unshaded place to go to."));
  return [hint, ...staying.map(confirmation)];
}

/**
 * A button that gives one answer, beside its other fields and what would follow from it.
 * @param {HTMLElement} control
 */
function confirmation(control) {
  const form = control.closest("form");
  const label = [labelOf(form), control.dataset.label].filter(Boolean).join(": ");
  const notes = new Set([control.dataset.note, isJourney(form) ? "" : form?.dataset.note].filter(Boolean));
  const facts = all("[data-title]:not(:empty)", HTMLElement, control.closest("tr") ?? control).map((cell) => `${cell.dataset.title}: ${cell.textContent}.`);
  const fields = all(".field", HTMLElement, form ?? control).filter((field) => control === form || !field.contains(control));
  const button = make("button", "button primary", label);
  const copy = make("form", "answer", ...fields.map(mirror), button, make("span", "quiet", [...facts, ...notes].join(" ")));
  copy.addEventListener("submit", (event) => {
    event.preventDefault();
    pick(control);
    // A field that is still to be filled in must be in sight for the browser to point at it.
    if (!form?.checkValidity()) form?.closest("details")?.setAttribute("open", "");
    form?.requestSubmit();
  });
  return copy;
}

/**
 * A copy of a field, which writes through to it.
 * @param {HTMLElement} field
 */
function mirror(field) {
  const copy = /** @type {HTMLElement} */ (field.cloneNode(true));
  const [ours, theirs] = [copy, field].map((it) => one("input", HTMLInputElement, it) ?? one("select", HTMLSelectElement, it));
  if (ours && theirs) {
    ours.value = theirs.value;
    ours.addEventListener("input", () => {
      theirs.value = ours.value;
      theirs.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
  return copy;
}
