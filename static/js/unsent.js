// A button marked `data-closes` ends a question or offers a deal. It waits while another form has
// been filled in and not sent, since what was typed there would be lost.

import { all, make, one, within } from "./dom.js";

/** The fields that the player has changed since their form was last sent. @type {WeakSet<EventTarget>} */
const changed = new WeakSet();

export function watchUnsentForms() {
  document.addEventListener("input", ({ target }) => target && changed.add(target));
  document.addEventListener("reset", (event) => {
    for (const field of within(event, "form", HTMLFormElement)?.elements ?? []) changed.delete(field);
  });
}

/**
 * Leads the player to a form that `closing` would leave unsent, if there is one.
 * @param {HTMLFormElement} closing
 * @returns {boolean} Whether there is.
 */
export function pointOutUnsent(closing) {
  // The answers that stand beside it are other choices, and not further lines.
  const others = all(":is(#ask, #lists) form[data-swap]:not([data-closes])", HTMLFormElement).filter((form) => form.parentElement !== closing.parentElement);
  const unsent = others.find((form) => [...form.elements].some(isFilledIn));
  if (!unsent) return false;

  for (const old of all(".unsent", HTMLElement)) old.remove();
  const [send, close] = [unsent, closing].map((form) => chiefButton(form)?.textContent.trim());
  const clear = Object.assign(make("button", "link", "clear it"), { type: "button" });
  const notice = make("p", "unsent notice", `You filled this in, but have not sent it. Press “${send}”, or `, clear, `, and then “${close}” again.`);
  clear.addEventListener("click", () => {
    unsent.reset();
    unsent.dispatchEvent(new Event("input", { bubbles: true }));
    notice.remove();
    chiefButton(closing)?.focus({ preventScroll: true });
  });
  unsent.prepend(Object.assign(notice, { role: "alert", tabIndex: -1 }));

  for (let fold = unsent.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  unsent.closest("tr")?.removeAttribute("hidden");
  notice.focus({ preventScroll: true });
  unsent.scrollIntoView({ block: "center" });
  return true;
}

/** @param {HTMLFormElement} form */
function chiefButton(form) {
  return one("button.primary", HTMLButtonElement, form) ?? one("button", HTMLButtonElement, form);
}

/** @param {Element} field */
function isFilledIn(field) {
  // A draft that was brought back has had no keystroke on this page.
  if (field instanceof HTMLTextAreaElement) return field.value.trim() !== field.defaultValue.trim();
  if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement) || !changed.has(field)) return false;
  return field.type === "checkbox" ? field.matches(":checked") !== field.hasAttribute("checked") : field.value !== "";
}
