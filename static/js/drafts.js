// Keeps what is typed in a form marked `data-draft` until it is sent. The server names each draft
// by game, seat and recipients, so no draft turns up in another place.

import { all, fieldsOf, one, onEveryPage, within } from "./dom.js";
import { send } from "./send.js";
import { store, stored } from "./storage.js";

/** The draft that each form has been filled from. @type {WeakMap<HTMLFormElement, string>} */
const filled = new WeakMap();
/** The version that each form's text began from. @type {WeakMap<HTMLFormElement, string>} */
const bases = new WeakMap();

export function keepDrafts() {
  onEveryPage(() => all("form[data-draft]", HTMLFormElement).forEach((form) => {
    restore(form);
    keepBase(form);
  }));
  document.addEventListener("input", (event) => {
    const form = within(event, "form[data-draft]", HTMLFormElement);
    if (form) keep(form.dataset.draft, typedIn(form));
  });
  document.addEventListener("chancery:sent", (event) => {
    const form = within(event, "form", HTMLFormElement);
    keep(form?.dataset.draft ?? form?.dataset.clears, "");
  });
  keepState();
}

/** A page that is built from a form marked `data-state` resumes where it was left. */
function keepState() {
  const form = one("form[data-state]", HTMLFormElement);
  if (!form) return;
  const saved = draft(form.dataset.state);
  if (saved.size > 0 && form.hasAttribute("data-resume")) void send(form, saved);
  for (const type of ["change", "chancery:swapped"]) document.addEventListener(type, saveState);
}

function saveState() {
  const state = one("form[data-state]", HTMLFormElement);
  if (!state) return;
  // The form that sends it holds the same, and any box that has just been ticked there.
  const fields = fieldsOf(one("form[data-clears]", HTMLFormElement) ?? state);
  // A draft that comes back on another day must not decline an offer that its writer has forgotten.
  for (const name of ["key", "prompt", "counter"]) fields.delete(name);
  keep(state.dataset.state, state.hasAttribute("data-blank") ? "" : fields.toString());
}

/** @param {HTMLFormElement} form */
function typedIn(form) {
  const fields = new URLSearchParams();
  for (const box of all("[type=checkbox]:checked", HTMLInputElement, form)) fields.append(box.name, box.value);
  for (const area of all("textarea", HTMLTextAreaElement, form)) {
    if (area.value !== area.defaultValue) fields.append(area.name, area.value);
  }
  const base = one("[data-base]", HTMLInputElement, form);
  if (base && fields.size > 0) fields.append(base.name, base.value);
  return fields.toString();
}

/**
 * A form that edits a stored text names the version that it began from. A draft goes on naming that
 * one, however new the page, so that it cannot replace a version that its writer has not seen.
 * @param {HTMLFormElement} form
 */
function keepBase(form) {
  const [base, area] = [one("[data-base]", HTMLInputElement, form), one("textarea", HTMLTextAreaElement, form)];
  if (!base || !area) return;
  if (form.hasAttribute("data-merged")) {
    area.value = area.defaultValue;
    keep(form.dataset.draft, new URLSearchParams({ [area.name]: area.value, [base.name]: base.value }).toString());
  } else if (area.value !== area.defaultValue) {
    base.value = bases.get(form) ?? draft(form.dataset.draft).get(base.name) ?? base.value;
  }
  bases.set(form, base.value);
}

/** @param {HTMLFormElement} form */
function restore(form) {
  const name = form.dataset.draft;
  if (!name || filled.get(form) === name) return;
  if (filled.has(form)) form.reset();
  filled.set(form, name);
  const saved = draft(name);
  // A form that the server has sent back holds something newer than the draft.
  if (saved.size === 0 || form.querySelector(".refusal")) return;
  for (const box of all("[type=checkbox]", HTMLInputElement, form)) box.checked = saved.has(box.name, box.value);
  for (const area of all("textarea", HTMLTextAreaElement, form)) {
    const text = saved.get(area.name);
    if (!text) continue;
    area.value = text;
    form.closest("details")?.setAttribute("open", "");
  }
}

/** @param {string | undefined} name */
function draft(name) {
  return new URLSearchParams(stored(`draft ${name}`));
}

/**
 * @param {string | undefined} name
 * @param {string} fields
 */
function keep(name, fields) {
  if (name) store(`draft ${name}`, fields);
}
