// A button marked `data-copy` copies the field that it names.

import { within } from "./dom.js";
import { toast } from "./swap.js";

const SHOWN_MS = 2500;

export function copyOnClick() {
  document.addEventListener("click", async (event) => {
    const button = within(event, "button[data-copy]", HTMLButtonElement);
    const field = document.getElementById(button?.dataset.copy ?? "");
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    toast((await copy(field)) ? "Copied." : "The text is selected: copy it with your keyboard or menu.");
    setTimeout(() => toast(""), SHOWN_MS);
  });
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard but this one.
    return document.execCommand("copy");
  }
}
