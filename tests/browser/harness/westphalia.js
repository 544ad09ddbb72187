// Plays Spain or Bavaria as quietly as the rules allow, whatever the dice and the bots do.

import assert from "node:assert/strict";
import { button, heading, link, press } from "./player.js";

/** @import { Locator, Page } from "playwright-core" */

const QUIET_ANSWER = /^(Ready|Take \d+ debt|Halt|Pass|Fight|Retreat)$/;

/**
 * Answers for each player in turn, until one of their pages shows something.
 * @param {Page[]} players
 * @param {(page: Page) => Locator} sought
 * @param {(page: Page) => Promise<void>} [check] Is run on every page on the way.
 * @returns {Promise<Page>} The page that shows it.
 */
export async function playUntil(players, sought, check) {
  for (let idle = 0, turn = 0; idle < players.length; turn += 1) {
    const page = players[turn % players.length];
    // A reload is quicker than the next live update.
    await page.reload();
    for (idle += 1; ; idle = 0) {
      await check?.(page);
      if (await sought(page).count()) return page;
      if (!(await heading(page, /^Your turn/).count())) break;
      await answerQuietly(page);
    }
  }
  assert.fail(`nobody is awaited, and no page shows ${sought(players[0])}`);
}

/** @param {Page} page */
async function answerQuietly(page) {
  const answer = button(page, QUIET_ANSWER);
  const form = page.locator("form", { has: answer });
  if (await destination(form).count()) await chooseDestination(form);
  await press(answer);
}

/** The first place that a form offers, as a tile or in a list. @param {Locator} form */
const destination = (form) => form.locator("[data-picks]").first();

/** The form that moves an army. @param {Page} page */
export const moveForm = (page) => page.locator("form", { has: button(page, "Move") });

/** @param {Locator} form */
export async function firstDestination(form) {
  const choice = destination(form);
  const [place, name, value] = await Promise.all(["data-picks", "data-label", "value"].map((it) => choice.getAttribute(it)));
  return { place, name, value };
}

/**
 * @param {Locator} form
 * @returns {Promise<string>} The name of the place chosen.
 */
export async function chooseDestination(form) {
  const { name, value } = await firstDestination(form);
  const list = form.getByRole("combobox");
  await ((await list.count()) ? list.selectOption(value) : destination(form).check());
  return name;
}

/**
 * Presses a button that moves an army, and finds the move in that phase's report.
 * @param {Locator} control
 * @param {{ army: string, to: string }} move
 */
export async function march(control, { army, to }) {
  const page = control.page();
  // Noted first, since an attack can end the phase.
  const report = await link(page, "The full report").getAttribute("href");
  await press(control);
  await page.goto(report);
  assert.match(await page.getByRole("article").innerText(), new RegExp(`${army} marches from [^.]* to ${to}\\.`));
}
