// Asks whether the game has changed while its tab is in sight, and swaps in the newer page.

import { fieldsOf, one } from "./dom.js";
import { traffic } from "./send.js";
import { underPointer } from "./shield.js";
import { pageIn, swap } from "./swap.js";

const EVERY_MS = 3000;

export function keepPageLive() {
  let checking = false;
  const check = async () => {
    if (checking || traffic.busy || document.hidden) return;
    checking = true;
    // A failed check needs no remedy but the next one.
    await refreshIfBehind().catch(() => {});
    checking = false;
  };
  setInterval(check, EVERY_MS);
  document.addEventListener("visibilitychange", check);
  addEventListener("pageshow", (event) => event.persisted && check());
}

async function refreshIfBehind() {
  const { poll, version, page: address } = one("#live", HTMLElement)?.dataset ?? {};
  if (!poll || !address) return;
  const sent = traffic.sent;
  const answer = await fetch(poll, { cache: "no-store" });
  if (!answer.ok || (await answer.text()).trim() === version) return;

  // A page that is built from a form, and not from its address, is asked for with that form.
  const state = one("form[data-state]", HTMLFormElement);
  const response = await (state ? fetch(state.action, { method: "POST", body: fieldsOf(state) }) : fetch(address === location.pathname ? address + location.search : address));
  const page = response.ok ? await pageIn(response) : undefined;
  // The answer to a form that was sent meanwhile is newer than this.
  if (page && traffic.sent === sent) underPointer(() => swap(page));
}
