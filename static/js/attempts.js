// Remembers each form that was sent until the server answers it. Every copy of a page has new
// idempotency keys, so a retry must get its key from here for the server to know it as a repeat.

import { within } from "./dom.js";
import { store, stored } from "./storage.js";

/** What a retry sends as it was first sent, since the server counts it as part of the request. */
const PINNED = ["key", "prompt", "counter", "seen"];
/** What only says which page a form was on, and where to lead back to. */
const INCIDENTAL = ["page_query", "at", "sent", "home", "pair"];

const MINUTE_MS = 60_000;
/** After this long, the same answer to a later question is a new order. */
const ACROSS_QUESTIONS_MS = 15 * MINUTE_MS;
/** After this long, so is the same order from a form that keeps no draft. */
const WITHOUT_DRAFT_MS = 24 * 60 * MINUTE_MS;
const MOST_KEPT = 10;

/**
 * @typedef {object} Attempt
 * @property {string} request The form's address, and all that the player put in it.
 * @property {[string, string][]} pinned
 * @property {number} at
 * @property {string} file Its name and size, if there was one.
 * @property {boolean} [warned] Whether the player has been told that the file is missing.
 */

/** A form that the browser sends itself stays in sight until it is answered, so live updates must leave its key. */
export function pinKeysOfSentForms() {
  document.addEventListener("submit", (event) => {
    const form = within(event, "form[method=post]:not([data-swap])", HTMLFormElement);
    form?.querySelector("[name=key]")?.setAttribute("data-keep", "");
  });
}

/**
 * Notes that a form is on its way. If it repeats one that got no answer, `body` is given that one's key.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams | FormData} body
 * @returns {"new" | "retry" | "lacks its file"} The last only once: a reload keeps a letter's words, and not its file.
 */
export function noteAttempt(form, body) {
  if (!body.has("key")) return "new";
  const fields = /** @type {[string, string][]} */ ([...body].filter(([, value]) => typeof value === "string"));
  const chosen = body.get("file");
  const file = chosen instanceof File && chosen.name ? `${chosen.name} ${chosen.size}` : "";
  const request = JSON.stringify([form.action, fields.filter(([name]) => !PINNED.includes(name) && !INCIDENTAL.includes(name))]);
  const attempts = unanswered(form);
  const alike = attempts.filter((attempt) => attempt.request === request && Date.now() - attempt.at < lifeOf(attempt, form, body));
  const earlier = alike.find((attempt) => attempt.file === file);
  if (earlier) {
    for (const name of PINNED) body.delete(name);
    for (const [name, value] of earlier.pinned) body.set(name, value);
    return "retry";
  }
  const withFile = !file && alike.find((attempt) => !attempt.warned);
  if (withFile) withFile.warned = true;
  else attempts.push({ request, file, pinned: fields.filter(([name]) => PINNED.includes(name)), at: Date.now() });
  store(slotOf(form), JSON.stringify(attempts.slice(-MOST_KEPT)));
  return withFile ? "lacks its file" : "new";
}

/**
 * The player has had an answer and seen how things stand, so whatever they send next is new.
 * @param {HTMLFormElement} form
 */
export function forgetAttempts(form) {
  store(slotOf(form), "");
}

/**
 * @param {HTMLFormElement} form
 * @returns {Attempt[]}
 */
function unanswered(form) {
  return JSON.parse(stored(slotOf(form)) || "[]");
}

/** @param {HTMLFormElement} form */
function draftOf({ dataset }) {
  return dataset.draft ?? dataset.clears;
}

/**
 * A draft stays until it is sent, and so do its attempts. A game's other forms share theirs.
 * @param {HTMLFormElement} form
 */
function slotOf(form) {
  return `attempts ${draftOf(form) ?? new URL(".", form.action).pathname}`;
}

/**
 * @param {Attempt} attempt
 * @param {HTMLFormElement} form
 * @param {URLSearchParams | FormData} body
 */
function lifeOf(attempt, form, body) {
  if (new URLSearchParams(attempt.pinned).get("prompt") !== body.get("prompt")) return ACROSS_QUESTIONS_MS;
  return draftOf(form) ? Infinity : WITHOUT_DRAFT_MS;
}
