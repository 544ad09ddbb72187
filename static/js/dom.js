// Typed ways to find things in the page.

/**
 * Every element of one class that matches a selector.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T[]}
 */
export function all(selector, type, root = document) {
  return [...root.querySelectorAll(selector)].filter((element) => element instanceof type).map((element) => /** @type {T} */ (element));
}

/**
 * The first such element.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T | undefined}
 */
export function one(selector, type, root = document) {
  return all(selector, type, root)[0];
}

/**
 * The matching element in which an event happened.
 * @template {Element} T
 * @param {Event} event
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T | undefined}
 */
export function within(event, selector, type) {
  const element = event.target instanceof Element ? event.target.closest(selector) : null;
  return element instanceof type ? element : undefined;
}

/**
 * A new element that holds text or other elements.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Runs now, and again whenever a newer page has been swapped in.
 * @param {() => void} action
 */
export function onEveryPage(action) {
  action();
  document.addEventListener("chancery:swapped", action);
}

/**
 * A form's fields as a browser would send them.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function fieldsOf(form, submitter) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, submitter)) {
    if (typeof value === "string") fields.append(name, value);
  }
  return fields;
}
