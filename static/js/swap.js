// Puts a page that was fetched in the place of the one that is shown.

import { one } from "./dom.js";
import { morph } from "./morph.js";

/**
 * The page that a response holds, if it is one of ours.
 * @param {Response} response
 */
export async function pageIn(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector("main") ? page : undefined;
}

/** @param {Document} page */
export function swap(page) {
  const [old, fresh] = [document.querySelector("main"), page.querySelector("main")];
  if (!old || !fresh) return;
  document.title = page.title;
  morph(old, fresh);
  document.dispatchEvent(new Event("chancery:swapped"));
}

/**
 * Says something that is no part of the page, or with no words, stops saying it.
 * @param {string} words
 */
export function toast(words) {
  one("#toast", HTMLElement)?.replaceChildren(words);
}
