import assert from "node:assert/strict";
import { assertNoSidewaysScroll, button, heading, host, invite, link, openTab, press } from "./harness/player.js";
import { DESKTOP, PHONE, siteTests } from "./harness/site.js";
import { playUntil } from "./harness/westphalia.js";

/** @import { Page } from "playwright-core" */

const test = siteTests();
const BOTS = ["Austria", "France", "Sweden", "Dutch"];
const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {Page} page */
const deadline = (page) => page.locator("time[data-exact]").first();

/** @param {Page} page */
const dueAt = async (page) => Date.parse(await deadline(page).getAttribute("datetime"));

test("a stalled game is taken through remind, extend, replace, advance and take back", async (visit) => {
  const [spain, idler, newcomer] = [await visit(PHONE), await visit(), await visit()];
  await host(spain, { seat: "Spain", bots: BOTS });
  await invite(spain, idler, "Bavaria");
  await spain.reload();
  await press(button(spain, "Ready"));
  await openTab(spain, "Desk");
  await assertNoSidewaysScroll(spain);
  const now = spain.locator("#now");
  const opening = await now.getByRole("heading").innerText();

  await press(button(spain, "Remind"));
  await idler.getByText("The moderator reminds Bavaria.").last().waitFor();

  const before = await dueAt(spain);
  await spain.getByLabel("More time").selectOption("3 days");
  await press(button(spain, "Extend the deadline"));
  assert.equal(await dueAt(spain), before + 3 * DAY_MS);

  await spain.getByText("Change Bavaria").click();
  await press(button(spain, "Replace…"));
  await press(button(spain, "Replace the player"));
  assert.match(await now.innerText(), /Stalled/);
  await idler.getByText("You are watching").waitFor();
  await invite(spain, newcomer, "Bavaria");
  await heading(newcomer, /^Your turn/).waitFor();
  await deadline(spain).waitFor();

  await press(button(spain, "Move on…"));
  assert.match((await spain.getByRole("listitem").allInnerTexts()).join("|"), /^Bavaria \(The guest\), awaited to [^|]+$/);
  await press(button(spain, "Move the game on"));
  assert.notEqual(await now.getByRole("heading").innerText(), opening);

  await heading(spain, "Take the game back").click();
  await spain.locator("#take-back").getByLabel("Your reason").fill("Bavaria had only just arrived");
  await press(button(spain, "Take back…"));
  await press(button(spain, "Take the game back"));
  assert.equal(await now.getByRole("heading").innerText(), opening);
  await newcomer.getByText("Bavaria had only just arrived").last().waitFor();
  await button(newcomer, "Ready").waitFor();
});

test("a deadline is typed in one browser's zone, and read in another's", async (visit) => {
  const tokyo = await visit({ ...DESKTOP, timezoneId: "Asia/Tokyo", locale: "en-GB" });
  const delhi = await visit({ ...DESKTOP, timezoneId: "Asia/Kolkata", locale: "en-GB" });
  await host(tokyo, { seat: "Spain", bots: BOTS });
  await invite(tokyo, delhi, "Bavaria");

  await openTab(tokyo, "Desk");
  await tokyo.getByText("Name a day and hour instead").click();
  const day = new Date(Date.now() + 5 * DAY_MS).toISOString().slice(0, 10);
  await tokyo.getByLabel("New deadline").fill(`${day}T18:00`);
  await press(button(tokyo, "Set the deadline"));
  assert.match(await deadline(tokyo).innerText(), /18:00/);
  await deadline(delhi).filter({ hasText: "14:30" }).waitFor();

  // The invitation's form has told the server the zone, for mail.
  await press(link(delhi, "My games"));
  assert.match(await delhi.locator("#zone strong").innerText(), /^Asia\/(Kolkata|Calcutta)$/);
});

test("on a phone, the map comes before the list of places that it can answer", async (visit) => {
  const spain = await visit(PHONE);
  await host(spain, { seat: "Spain", bots: [...BOTS, "Bavaria"] });
  await playUntil([spain], (page) => button(page, "Move"));
  const [map, list] = [await spain.locator("#map").boundingBox(), await spain.locator("#ask").boundingBox()];
  assert.ok(map.y + map.height <= list.y);
});
