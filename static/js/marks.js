// Shows on the map which places can be chosen, by laying a copy of each place over the whole of it.

import { all } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
/** A tag's letters are this many to the width of the map. */
const TAG_SCALE = 75;

/**
 * @param {Map<string, string>} legal The places that can be chosen, each with any note on it.
 * @param {string[]} chosen
 */
export function markPlaces(legal, chosen) {
  for (const copy of all(".halo, .veil, .tag", SVGElement)) copy.remove();
  const markOf = (/** @type {SVGElement} */ { dataset: { place = "" } }) => {
    if (!legal.has(place)) return "veil";
    return chosen.includes(place) ? "halo chosen" : "halo";
  };
  const shapes = all(".map-window [data-place]", SVGGraphicsElement);
  const { halo = [], veil = [], "halo chosen": picked = [] } = Object.groupBy(shapes, markOf);
  if (veil.length === shapes.length) return;
  for (const shape of [...veil, ...halo, ...picked]) {
    const copy = /** @type {SVGElement} */ (shape.cloneNode(true));
    copy.removeAttribute("id");
    copy.setAttribute("class", markOf(shape));
    shape.ownerSVGElement?.append(copy);
  }
  for (const [place, note] of legal) {
    const shape = shapes.find((it) => it.dataset.place === place);
    const cost = note.match(/[\d½]+/)?.[0];
    if (shape && cost) tag(shape, cost);
  }
}

/**
 * Writes the first figure of a place's note, which is its cost, in a roundel.
 * @param {SVGGraphicsElement} shape
 * @param {string} cost
 */
function tag(shape, cost) {
  const size = (shape.ownerSVGElement?.viewBox.baseVal.width ?? 0) / TAG_SCALE;
  const { x, y } = pointIn(shape);
  const text = draw("text", { "font-size": size, dy: size / 3 });
  text.append(cost);
  const group = draw("g", { class: "tag", transform: `translate(${x} ${y})` });
  group.append(draw("circle", { r: size * 0.75 }), text);
  shape.ownerSVGElement?.append(group);
}

/**
 * A point within a shape, off its middle if there is room, for that is where its name is.
 * @param {SVGGraphicsElement} shape
 */
function pointIn(shape) {
  const { x, y, width, height } = shape.getBBox();
  const points = [0.25, 0.75, 0.5].flatMap((down) => [0.5, 0.3, 0.7].map((across) => new DOMPoint(x + across * width, y + down * height)));
  const inside = points.find((point) => shape instanceof SVGGeometryElement && shape.isPointInFill(point));
  return inside ?? { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function draw(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}
