// Sends a form marked `data-swap` without leaving the page, so that the map stays as it was zoomed.

import { forgetAttempts, noteAttempt } from "./attempts.js";
import { all, fieldsOf, one, within } from "./dom.js";
import { remember } from "./page_query.js";
import { holdOff } from "./shield.js";
import { handedOn, handOn } from "./storage.js";
import { pageIn, swap, toast } from "./swap.js";
import { pointOutUnsent } from "./unsent.js";

const NO_ANSWER = "The server did not answer, so that may or may not have arrived. Nothing you wrote is lost. Please try again: it will not be done twice.";
const DONE_ONCE = "That counted as the same as your earlier try, so it has been done once. To do it a second time, send it again.";
const LACKS_FILE = "Your earlier try had a file, and may have arrived. Choose the file again, and it will be sent once. Or press again to send the words alone.";
const STILL_BUSY = "That was not sent, since the form before it was still on its way. Please press it again.";
const REQUEST_TIMEOUT = 408;
/** Longer than the server gives a request, and one that can carry a file. */
const PATIENCE_MS = 150_000;
const UPLOAD_PATIENCE_MS = 330_000;
/** How long a page that is being left takes no other form. */
const LEAVING_MS = 5000;

/** How many forms have been sent, and whether one is on its way. */
export const traffic = { sent: 0, busy: false };

export function sendFormsInPlace() {
  toast(handedOn("toast"));
  document.addEventListener("submit", (event) => {
    const form = within(event, "form[data-swap]", HTMLFormElement);
    if (!form) return;
    event.preventDefault();
    if (form.ariaBusy) return;
    if (traffic.busy) return toast(STILL_BUSY);
    // The attribute may name the only buttons that close.
    const closes = form.dataset.closes === "" || form.dataset.closes === event.submitter?.getAttribute("name");
    if (closes && pointOutUnsent(form)) return;
    const hasFiles = form.enctype === "multipart/form-data";
    void send(form, hasFiles ? new FormData(form, event.submitter) : fieldsOf(form, event.submitter)).then(() => holdOff());
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams | FormData} body
 */
export async function send(form, body) {
  traffic.sent += 1;
  toast("");
  setBusy(form, true);
  // The page may have been arranged anew since the server wrote the form.
  if (body.has("page_query")) body.set("page_query", location.search.slice(1));
  try {
    const attempt = noteAttempt(form, body);
    if (attempt === "lacks its file") return toast(LACKS_FILE);
    const patience = body instanceof FormData ? UPLOAD_PATIENCE_MS : PATIENCE_MS;
    const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(patience) });
    const page = await pageIn(response);
    // A proxy's error or a timeout does not say whether the write was made.
    const unsure = response.status >= 500 || response.status === REQUEST_TIMEOUT || (response.redirected && !response.ok);
    if (unsure && !page?.querySelector(".refusal")) return toast(failureIn(page) || NO_ANSWER);
    if (body.has("key") && !unsure) forgetAttempts(form);
    if (!page) return toast(`The server refused that (${response.status}). Nothing has changed.`);
    if (failureIn(page)) return toast(failureIn(page));
    await show(response, page, form, attempt === "retry" && response.redirected ? DONE_ONCE : "");
  } catch {
    toast(NO_ANSWER);
  } finally {
    setBusy(form, false);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} busy
 */
function setBusy(form, busy) {
  traffic.busy = busy;
  form.ariaBusy = busy ? "true" : null;
  // Words typed meanwhile would go when the form is emptied.
  for (const area of all("textarea", HTMLTextAreaElement, form)) area.readOnly = busy;
}

/** @param {Document | undefined} page */
function failureIn(page) {
  return page?.querySelector("#failure")?.textContent ?? "";
}

/**
 * @param {Response} response
 * @param {Document} page
 * @param {HTMLFormElement} form
 * @param {string} remark
 */
async function show(response, page, form, remark) {
  if (one("#toast", HTMLElement)?.textContent !== STILL_BUSY) toast(remark);
  if (response.ok) form.reset();

  // Only a write that was carried out is answered with a redirect.
  if (response.redirected) {
    form.dispatchEvent(new Event("chancery:sent", { bubbles: true }));
    const next = new URL(response.url);
    const arranged = form.elements.namedItem("page_query") || next.search === location.search;
    if (next.pathname !== location.pathname || !arranged) {
      handOn("toast", remark);
      // A script is not told the fragment of a redirect.
      next.hash = form.dataset.lands ?? "";
      location.assign(next);
      return new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
    }
    // Later copies of the page must tell of the same form's outcome, or of none.
    remember("sent", next.searchParams.get("sent") ?? "");
  }
  // Whoever answers a question by its own button is shown the next; whoever uses the map stays there.
  // One line of a long question leaves the player where they were.
  const asked = () => one("#ask [name=prompt]", HTMLInputElement)?.value;
  const [before, byButton, inFold] = [asked(), form.closest("#ask") && form.contains(document.activeElement), form.closest(".folds")];
  const owed = () => one("#ask .urgent", HTMLElement)?.id;
  const [owedBefore, inDrawer] = [owed(), form.closest(".drawers")];
  const news = () => one("#headlines", HTMLElement);
  const newsBefore = news()?.textContent;
  swap(page);
  // What came of an order is shown wherever the order was given, as far down as a map or a fold.
  const isNews = Boolean(news()) && news()?.textContent !== newsBefore;
  const preventScroll = !byButton || Boolean(inFold && asked() === before);

  const refusal = one(".refusal", HTMLElement);
  const outcome = one("#outcome", HTMLElement);
  if (refusal) {
    refusal.closest("details")?.setAttribute("open", "");
    refusal.focus();
  } else if (form.hidden) {
    // It was sent from a board, which shows what came of it.
  } else if (inDrawer && owed() && owed() !== owedBefore) {
    // A tool far down the page has put a new question at its top, as a call for sealed orders does.
    one("[data-focus]", HTMLElement)?.focus();
  } else if (isNews) {
    one("[data-focus]", HTMLElement)?.focus({ preventScroll: true });
    news()?.scrollIntoView({ block: "nearest" });
  } else if (outcome) {
    outcome.focus({ preventScroll: true });
    outcome.scrollIntoView({ block: "nearest" });
  } else if (!form.isConnected || asked() !== before) {
    one("[data-focus]", HTMLElement)?.focus({ preventScroll });
  }
}
