import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assertNoSidewaysScroll, button, heading, invite, link, openTab, press } from "./harness/player.js";
import { binary } from "./harness/server.js";
import { PHONE, siteTests } from "./harness/site.js";

/** @import { Locator, Page } from "playwright-core" */

const test = siteTests();

/** @type {(page: Page) => Locator} */
const outcome = (page) => page.getByRole("group", { name: "What came of your last order" });

/** @param {Locator} element */
async function assertInSight(element) {
  const { y, height } = await element.boundingBox();
  assert.ok(y >= 0 && y + height <= element.page().viewportSize().height + 1, `it is at ${y}, and ${height} high`);
}

/**
 * Seats a player who uses the API, and gives a way to send their orders.
 * @param {Page} moderator
 * @param {string} seat
 */
async function seatByApi(moderator, seat) {
  const invitation = await moderator.getByRole("textbox", { name: `Invitation for ${seat}` }).inputValue();
  const post = async (url, body, headers = {}) => {
    const response = await fetch(url, { method: "POST", body: JSON.stringify(body), headers });
    assert.equal(response.status, 200);
    return response.json();
  };
  const { game, token } = await post(invitation.replace("/invitations/", "/api/invitations/"), { name: seat });
  return (orders) => post(new URL(`/api/games/${game}/orders`, invitation), { orders }, { authorization: `Bearer ${token}` });
}

test("a table for Empires in Arms: options, an event, sealed orders, and an export that verifies", async (visit) => {
  const [france, england] = [await visit(), await visit(PHONE)];
  await press(link(france, /^Host it.*Empires in Arms/));
  await france.getByLabel("Title of the game").fill("The Third Coalition");
  await france.getByLabel("Your name").fill("The host");
  await france.getByLabel("Your seat").selectOption({ label: "France" });
  for (const name of ["Russia", "Spain", "Turkey"]) await france.getByRole("checkbox", { name, exact: true }).check();
  await france.getByLabel("First turn").fill("3");
  await press(button(france, "Create the game"));
  const others = [await seatByApi(france, "Austria"), await seatByApi(france, "Prussia")];
  await invite(france, england, "England");

  // Four votes of seven turn an option on, and three do not.
  for (const order of others) await order("vote events frigates");
  await france.reload();
  await france.getByRole("checkbox", { name: /^Frigates/ }).check();
  for (const page of [france, england]) {
    await page.getByRole("checkbox", { name: /^Random events/ }).check();
    await press(button(page, "Cast your vote"));
  }
  assert.match(await outcome(england).innerText(), /Random events: on.*Frigates: off/s);

  await openTab(france, "Desk");
  for (const phase of ["Political", "Reinforcement", "Naval", "Land"]) {
    const end = button(france, `End “${phase} phase”`);
    await end.click();
    await end.waitFor({ state: "detached" });
    await france.waitForLoadState();
  }

  await england.reload();
  await england.locator("summary", { hasText: "Check for a random event" }).click();
  await press(button(england, "Check for a random event"));
  const die = await outcome(england).locator(".die").first().getAttribute("aria-label");
  assert.match(await outcome(england).innerText(), Number(die) < 5 ? /No event/ : /There is an event/);
  await assertInSight(outcome(england));
  await assertNoSidewaysScroll(england);

  await openTab(france, "Game");
  await heading(france, "Call for sealed orders").click();
  await france.locator("summary").getByText("Open a round", { exact: true }).click();
  for (const name of ["France", "England"]) await france.getByRole("checkbox", { name }).check();
  await press(button(france, "Open a round"));
  await assertInSight(france.getByLabel("Your orders for round 1"));
  const orders = "I Corps to Ulm\nThe fleet stays in Brest";
  await france.getByLabel("Your orders for round 1").fill(orders);
  await france.reload();
  assert.equal(await france.getByLabel("Your orders for round 1").inputValue(), orders, "the draft is lost");
  await press(button(france, "Seal the orders"));

  await england.reload();
  assert.doesNotMatch(await england.content(), /Brest/);
  await england.getByLabel("Your orders for round 1").fill("Nelson to Cádiz");
  await press(button(england, "Seal the orders"));
  assert.match(await outcome(england).innerText(), /I Corps to Ulm\nThe fleet stays in Brest.*Nelson to Cádiz/s);
  await assertInSight(outcome(england));

  await openTab(france, "Desk");
  await france.getByRole("checkbox", { name: "England" }).check();
  await press(button(france, "End the game for good"));
  await press(button(france, "End the game"));
  await england.reload();
  await heading(england, /^Victory for England \(.+\)$/).waitFor();

  const exported = await england.request.get(`/api${new URL(england.url()).pathname}/export`);
  const folder = await mkdtemp(join(tmpdir(), "chancery-"));
  try {
    await writeFile(join(folder, "export.json"), await exported.body());
    assert.match(execFileSync(binary(), ["verify", join(folder, "export.json")], { encoding: "utf8" }), /Won by england/);
  } finally {
    await rm(folder, { recursive: true });
  }
});
