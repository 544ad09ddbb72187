// Makes the page match a newer copy of itself while keeping its elements, so that focus, scroll
// and whatever was typed or chosen stay as they are.

/** Attributes that the reader or a script sets, and the server does not. */
const OURS = new Set(["open", "style"]);

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (old.hasAttribute("data-keep")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OURS.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OURS.has(name)) old.setAttribute(name, value);
  }
  if (old.isEqualNode(fresh)) return;
  if (old instanceof SVGElement) old.replaceChildren(...fresh.childNodes);
  else morphChildren(old, fresh);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const spare = Map.groupBy([...old.children], identity);
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = node instanceof Element && spare.get(identity(node))?.shift();
    if (kept) morph(kept, node);
    return kept || node;
  });
  // Moving an element would take its focus, so first remove whatever stands in the way.
  const staying = new Set(wanted);
  for (const node of [...old.childNodes]) {
    if (!staying.has(node)) node.remove();
  }
  let next = old.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else old.insertBefore(node, next);
  }
}

/**
 * Elements with the same identity stand for the same thing in both copies.
 * @param {Element} element
 */
function identity(element) {
  if (element instanceof HTMLOptionElement) return `option ${element.value}`;
  return `${element.tagName} ${element.getAttribute("id") ?? element.getAttribute("name") ?? element.classList[0]}`;
}
