// Names the place under a point of a table's board.

import { all } from "./dom.js";
import { board, onBoard } from "./drag.js";

/** How near a named place a point must be, in the board's units: on a grid, and elsewhere. */
const [REACH_ON_GRID, REACH] = [45, 130];
/** A point further than this from the middle of every cell, in cells, is off the grid. */
const CELL_REACH = 0.72;

/** @typedef {[number, number]} Pair */
/** @typedef {{ flatten: number[][], step: Pair, stagger: Pair, names: [string[], string[]], rowFirst: boolean }} Grid As the server's `Grid::lookup` has it. */
/** @typedef {{ id: string, name: string }} Place */

/** @type {{ text?: string, grid?: Grid }} */
let known = {};

/**
 * @param {import("./drag.js").Point} point
 * @returns {Place | undefined}
 */
export function placeAt(point) {
  const [at, text] = [onBoard(point), board()?.dataset.grid];
  if (!at) return undefined;
  if (text !== known.text) known = { text, grid: text ? JSON.parse(text) : undefined };
  const cell = known.grid && cellAt(known.grid, at);
  const gap = (/** @type {SVGCircleElement} */ { cx, cy }) => Math.hypot(cx.baseVal.value - at.x, cy.baseVal.value - at.y);
  const [spot] = all("[data-spot]", SVGCircleElement, board()).filter((it) => gap(it) <= (cell ? REACH_ON_GRID : REACH)).sort((a, b) => gap(a) - gap(b));
  if (spot) return { id: spot.dataset.spot ?? "", name: spot.dataset.name ?? "" };
  return cell ? { id: cell.toLowerCase(), name: cell } : undefined;
}

/**
 * @param {Grid} grid
 * @param {DOMPoint} point
 */
function cellAt({ flatten, step, stagger, names, rowFirst }, point) {
  const [across = 0, down = 0, depth = 1] = flatten.map(([a = 0, b = 0, c = 0]) => a * point.x + b * point.y + c);
  const [x, y] = [across / depth, down / depth];
  const near = (/** @type {number} */ index) => [-1, 0, 1].map((it) => Math.round(index) + it);
  const cells = near(x / step[0]).flatMap((column) => near(y / step[1]).map((row) => ({
    parts: [names[0][column], names[1][row]],
    gap: Math.hypot(column * step[0] + (row % 2) * stagger[0] - x, row * step[1] + (column % 2) * stagger[1] - y),
  })));
  const [nearest] = cells.filter(({ parts, gap }) => parts.every(Boolean) && gap <= CELL_REACH).sort((a, b) => a.gap - b.gap);
  return (rowFirst ? nearest?.parts.reverse() : nearest?.parts)?.join("");
}
