// Adds a quotation to the letter being written, where following the link would replace it.

import { one, within } from "./dom.js";

export function quoteInPlace() {
  document.addEventListener("click", (event) => {
    const link = within(event, "a[data-quote]", HTMLAnchorElement);
    const area = one("#compose textarea", HTMLTextAreaElement);
    if (!link || !area) return;
    event.preventDefault();
    area.value = [area.value.trimEnd(), link.dataset.quote].filter(Boolean).join("\n\n");
    area.dispatchEvent(new Event("input", { bubbles: true }));
    area.focus();
  });
}
