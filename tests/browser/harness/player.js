// What a person does on the site, whatever the game, by the names that the page shows.

import assert from "node:assert/strict";

/** @import { Locator, Page } from "playwright-core" */

/** @typedef {string | RegExp} Name */

/** @type {(within: Page | Locator, name: Name) => Locator} */
export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** @type {(within: Page | Locator, name: Name) => Locator} */
export const link = (within, name) => within.getByRole("link", { name, exact: true });

/** @type {(within: Page | Locator, name: Name) => Locator} */
export const heading = (within, name) => within.getByRole("heading", { name, exact: true });

/** The section that has this heading. @type {(page: Page, name: Name) => Locator} */
export const section = (page, name) => page.locator("section", { has: heading(page, name) });

/**
 * Presses a button or a link, and waits for the page that follows, be it loaded or swapped in.
 * @param {Locator} control
 */
export async function press(control) {
  const page = control.page();
  await control.click();
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  await page.waitForLoadState();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openTab(page, name) {
  await press(page.getByRole("navigation", { name: "This game" }).getByRole("link", { name }));
}

/**
 * @param {Page} page
 * @param {{ seat: string, bots: string[] }} seats
 */
export async function host(page, { seat, bots }) {
  await press(link(page.getByRole("main"), "Host a game"));
  await page.getByLabel("Title of the game").fill("The Congress of Münster");
  await page.getByLabel("Your name").fill("The host");
  await page.getByLabel("Your seat").selectOption({ label: seat });
  for (const name of bots) await page.getByRole("checkbox", { name }).check();
  await press(button(page, "Create the game"));
}

/**
 * The guest takes a seat by the link that the moderator's page shows.
 * @param {Page} moderator
 * @param {Page} guest
 * @param {string} seat
 */
export async function invite(moderator, guest, seat) {
  await guest.goto(await moderator.getByRole("textbox", { name: `Invitation for ${seat}` }).inputValue());
  await guest.getByLabel("Your name").fill("The guest");
  await press(button(guest, "Take the seat"));
}

/**
 * Adds a term from one of the deal builder's lists.
 * @param {Page} page
 * @param {{ list: Name, term: string, amount: number }} choice
 */
export async function addTerm(page, { list, term, amount }) {
  const pick = section(page, list).getByRole("group").filter({ has: page.getByText(term, { exact: true }) });
  await pick.getByText(term, { exact: true }).click();
  const field = pick.getByLabel("Amount");
  if (await pick.getByRole("combobox").count()) await field.selectOption(String(amount));
  else await field.fill(String(amount));
  await press(button(pick, "Add"));
}

/**
 * Clicks a point where the place is uppermost: the middle of its box may lie in a neighbour.
 * @param {Page} page
 * @param {string} place
 */
export async function clickOnMap(page, place) {
  const map = page.getByRole("group", { name: /^Map/ });
  await map.scrollIntoViewIfNeeded();
  const point = await map.locator(`[data-place="${place}"]`).first().evaluate((shape, place) => {
    const { left, top, width, height } = shape.getBoundingClientRect();
    const steps = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
    const points = steps.flatMap((x) => steps.map((y) => [Math.round(left + x * width), Math.round(top + y * height)]));
    return points.find(([x, y]) => document.elementFromPoint(x, y)?.getAttribute("data-place") === place);
  }, place);
  assert.ok(point, `no part of ${place} can be clicked`);
  await page.mouse.click(point[0], point[1]);
}

/** @param {Page} page */
export async function assertNoSidewaysScroll(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${page.url()} is ${width} px wide`);
}

/**
 * @param {Locator} part
 * @param {number} [pixels] How much of it must be in sight, if not all.
 */
export async function assertInSight(part, pixels = Infinity) {
  const { y, height } = await part.boundingBox();
  assert.ok(y > -1 && y + Math.min(height, pixels) <= part.page().viewportSize().height, `${part} is at ${y}`);
}
