// Keeps what is typed in a form marked `data-draft` until it is sent. The server names each draft
// by game, seat and recipients, so no draft turns up in another place.

import { all, fieldsOf, one, onEveryPage, within } from "./dom.js";
import { send } from "./send.js";

/** The draft that each form has been filled from. @type {WeakMap<HTMLFormElement, string>} */
const filled = new WeakMap();

export function keepDrafts() {
  onEveryPage(() => all("form[data-draft]", HTMLFormElement).forEach(restore));
  document.addEventListener("input", (event) => {
    const form = within(event, "form[data-draft]", HTMLFormElement);
    if (form) store(form.dataset.draft, typedIn(form));
  });
  document.addEventListener("chancery:sent", (event) => {
    const form = within(event, "form", HTMLFormElement);
    store(form?.dataset.draft ?? form?.dataset.clears, "");
  });
  keepState();
}

/** A page that is built from a form marked `data-state` resumes where it was left. */
function keepState() {
  const form = one("form[data-state]", HTMLFormElement);
  if (!form) return;
  const saved = stored(form.dataset.state);
  if (saved && form.hasAttribute("data-resume")) void send(form, new URLSearchParams(saved));
  document.addEventListener("chancery:swapped", () => {
    const now = one("form[data-state]", HTMLFormElement);
    if (now) store(now.dataset.state, now.hasAttribute("data-blank") ? "" : fieldsOf(now).toString());
  });
}

/** @param {HTMLFormElement} form */
function typedIn(form) {
  const fields = new URLSearchParams();
  for (const box of all("[type=checkbox]:checked", HTMLInputElement, form)) fields.append(box.name, box.value);
  for (const area of all("textarea", HTMLTextAreaElement, form)) {
    if (area.value !== area.defaultValue) fields.append(area.name, area.value);
  }
  return fields.toString();
}

/** @param {HTMLFormElement} form */
function restore(form) {
  const name = form.dataset.draft;
  if (!name || filled.get(form) === name) return;
  if (filled.has(form)) form.reset();
  filled.set(form, name);
  const saved = new URLSearchParams(stored(name));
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
function stored(name) {
  try {
    return localStorage.getItem(`draft ${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string | undefined} name
 * @param {string} draft
 */
function store(name, draft) {
  if (!name) return;
  try {
    if (draft) localStorage.setItem(`draft ${name}`, draft);
    else localStorage.removeItem(`draft ${name}`);
  } catch {
    // With storage full or forbidden, a draft lasts as long as its page.
  }
}
