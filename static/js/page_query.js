// Sorts and filters tables at once, and changes the map's layer in place. Each choice goes into the
// address, as it would without a script, so the server arranges every later copy of the page alike.

import { all, one, within } from "./dom.js";
import { pageIn, swap } from "./swap.js";

export function arrangeInPlace() {
  document.addEventListener("click", (event) => {
    const link = within(event, "a[data-sort], a[data-layer]", HTMLAnchorElement);
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link.dataset.layer) showLayer(link.dataset.layer).catch(() => location.assign(link.href));
    else sortBy(link);
  });
  document.addEventListener("input", (event) => {
    const box = within(event, ".filter [type=search]", HTMLInputElement);
    if (box) filterBy(box);
  });
  document.addEventListener("submit", (event) => within(event, ".filter", HTMLFormElement) && event.preventDefault());
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

/** @param {string} layer */
async function showLayer(layer) {
  remember("layer", layer);
  const page = await pageIn(await fetch(one("#live", HTMLElement)?.dataset.page + location.search));
  if (page) swap(page);
}

/** @param {HTMLAnchorElement} link */
function sortBy(link) {
  const [grid, heading, column] = [link.closest(".grid"), link.closest("th"), Number(link.dataset.sort)];
  if (!grid || !heading) return;
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of all("thead th", HTMLElement, grid)) other.ariaSort = "none";
  heading.ariaSort = sign < 0 ? "descending" : "ascending";
  remember(`sort.${grid.id}`, `${sign < 0 ? "-" : ""}${column}`);

  const place = (/** @type {HTMLTableRowElement} */ row) => {
    const rank = row.cells[column]?.dataset.rank;
    return rank ? sign * Number(rank) : Number.MAX_SAFE_INTEGER;
  };
  const given = (/** @type {HTMLElement} */ row) => Number(row.dataset.index);
  const rows = all("tbody tr", HTMLTableRowElement, grid).sort((a, b) => place(a) - place(b) || given(a) - given(b));
  grid.querySelector("tbody")?.append(...rows);
}

/** @param {HTMLInputElement} box */
function filterBy(box) {
  remember(box.name, box.value);
  const sought = box.value.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ß", "ss").split(/\s+/);
  for (const row of all("tbody tr", HTMLElement, box.closest(".grid") ?? box)) {
    row.hidden = !sought.every((word) => row.dataset.words?.includes(word));
  }
}
