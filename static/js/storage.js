// Text that this browser keeps from one page to the next.

/** With storage full or forbidden, a text lasts as long as its page. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function stored(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} text An empty one is not kept.
 */
export function store(name, text) {
  try {
    if (text) localStorage.setItem(name, text);
    else localStorage.removeItem(name);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/**
 * Leaves a text for this tab's next page.
 * @param {string} name
 * @param {string} text
 */
export function handOn(name, text) {
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // The next page does without.
  }
}

/**
 * Takes what the page before has left.
 * @param {string} name
 */
export function handedOn(name) {
  try {
    const text = sessionStorage.getItem(name) ?? "";
    sessionStorage.removeItem(name);
    return text;
  } catch {
    return "";
  }
}
