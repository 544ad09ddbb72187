// Shows on the map which places can be chosen, by laying a copy of each place over the whole of it.

import { all, one } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
/** A tag's letters are this many to the width of the map. */
const TAG_SCALE = 90;
/** Where a tag is tried, across and down a place, from the middle outwards. */
const STEPS = [0.5, 0.62, 0.38, 0.74, 0.26, 0.86, 0.14];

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
  const written = writing();
  for (const [place, note] of legal) {
    const shape = shapes.find((it) => it.dataset.place === place);
    const cost = note.match(/[\d½]+/)?.[0];
    if (shape && cost) tag(shape, cost, written);
  }
}

/** Where the map's names and counters are on the screen. Anything larger is scenery. */
function writing() {
  const tallest = (one(".map-window > svg", SVGElement)?.clientHeight ?? 0) / 20;
  const boxes = all(".map-window :is(text, use)", SVGElement).map((it) => it.getBoundingClientRect());
  return boxes.filter((box) => box.height < tallest);
}

/**
 * Writes the first figure of a place's note, which is its cost, in a roundel.
 * @param {SVGGraphicsElement} shape
 * @param {string} cost
 * @param {DOMRect[]} written
 */
function tag(shape, cost, written) {
  const size = (shape.ownerSVGElement?.viewBox.baseVal.width ?? 0) / TAG_SCALE;
  const { x, y } = roomIn(shape, size * 0.75, written);
  const text = draw("text", { "font-size": size, dy: size / 3 });
  text.append(cost);
  const group = draw("g", { class: "tag", transform: `translate(${x} ${y})` });
  group.append(draw("circle", { r: size * 0.75 }), text);
  shape.ownerSVGElement?.append(group);
}

/**
 * The point of a shape with the most room round it, clear of its edge and of what is written on it.
 * @param {SVGGraphicsElement} shape
 * @param {number} radius
 * @param {DOMRect[]} written Boxes on the screen.
 */
function roomIn(shape, radius, written) {
  const { x, y, width, height } = shape.getBBox();
  const toScreen = shape.getScreenCTM() ?? new DOMMatrix();
  const inside = (/** @type {DOMPointInit} */ point) => !(shape instanceof SVGGeometryElement) || shape.isPointInFill(point);
  const room = (/** @type {DOMPoint} */ point) => {
    if (!inside(point)) return -Infinity;
    const at = point.matrixTransform(toScreen);
    const gaps = written.map((box) => Math.hypot(Math.max(box.left - at.x, 0, at.x - box.right), Math.max(box.top - at.y, 0, at.y - box.bottom)));
    const rim = [-radius, radius].flatMap((step) => [{ x: point.x + step, y: point.y }, { x: point.x, y: point.y + step }]);
    return Math.min(radius, Math.min(...gaps) / toScreen.a) / radius + rim.filter(inside).length / 8;
  };
  const points = STEPS.flatMap((down) => STEPS.map((across) => new DOMPoint(x + across * width, y + down * height)));
  const rooms = points.map(room);
  return points[rooms.indexOf(Math.max(...rooms))] ?? { x, y };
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
