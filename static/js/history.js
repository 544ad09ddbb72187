// Steps through a game's history in place, by its buttons, by the arrow keys, or by itself.

import { one, within } from "./dom.js";
import { pageIn, swap } from "./swap.js";

/** @type {number | undefined} */
let timer;
/** Counts requests, so that only the latest is shown. */
let asked = 0;

export function stepInPlace() {
  if (!one("#step", HTMLElement)) return;
  document.addEventListener("click", (event) => {
    const link = within(event, "#earlier, #later, #play", HTMLAnchorElement);
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(link.href);
  });
  document.addEventListener("keydown", (event) => {
    const id = { ArrowLeft: "#earlier", ArrowRight: "#later" }[event.key];
    const isTaken = event.altKey || event.metaKey || within(event, "select, input, .map-window, .scroll", HTMLElement);
    if (id && !isTaken) one(id, HTMLAnchorElement)?.click();
  });
}

/** @param {string} href */
async function go(href) {
  clearTimeout(timer);
  const mine = ++asked;
  const page = await fetch(href).then(pageIn, () => undefined);
  if (mine !== asked) return;
  if (!page) return location.assign(href);
  swap(page);
  // With "play" in it, a reload would set the browser stepping too.
  history.replaceState(null, "", one("#own-link", HTMLAnchorElement)?.href);
  const next = one("#later", HTMLAnchorElement);
  if (next && new URL(href).searchParams.has("play")) {
    const seconds = Number(one("#step", HTMLElement)?.dataset.seconds);
    timer = setTimeout(() => go(new URL("?play", next.href).href), 1000 * seconds);
  }
}
