import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { PLAIN_TABLE, seatedAt } from "./harness/games.js";
import { button, link, press, section } from "./harness/player.js";
import { DESKTOP, PHONE, siteTests } from "./harness/site.js";

/** @import { Locator } from "playwright-core" */

const test = siteTests();

const GAPS_MS = [50, 300, 800];
const BROWSERS = { "with a script": DESKTOP, "without a script": { ...DESKTOP, javaScriptEnabled: false } };

/**
 * Clicks twice on one spot of the screen, whatever comes to lie there, and lets the page come to rest.
 * @param {Locator} control
 * @param {number} gap
 */
async function clickTwice(control, gap) {
  const page = control.page();
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const click = () => page.mouse.click(x + width / 2, y + height / 2);
  await Promise.all([click(), setTimeout(gap).then(click)]);
  await setTimeout(500);
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  await page.waitForLoadState();
}

for (const [how, browser] of Object.entries(BROWSERS)) {
  test(`a second click changes no bid, standing order or plan, ${how}`, async (visit) => {
    const spain = await visit(browser);
    const game = await seatedAt(spain, "spain", { game: "hre" });
    await game.advance();
    for (const [index, gap] of GAPS_MS.entries()) {
      await spain.goto(game.path);
      const row = spain.locator("tr", { has: button(spain, "Bid for Savoy") });
      await row.getByLabel("Crowns").fill(String(8 + index));
      await clickTwice(button(row, "Bid for Savoy"), gap);
      await spain.reload();
      assert.match(await row.innerText(), new RegExp(`your bid of ${8 + index} crowns`));
      assert.ok((await game.view()).awaiting.includes("spain"));

      await game.order("spain", "standing clear all");
      await spain.goto(`${game.path}/standing`);
      const fight = section(spain, "Met in the field");
      await fight.getByRole("spinbutton").fill("150");
      await clickTwice(button(fight, "Set"), gap);
      await spain.reload();
      assert.match(await fight.locator(".in-force").innerText(), /150%/);

      const plan = section(spain, /^Plan for the move/);
      const march = plan.locator("form", { has: button(spain, /^March/) }).first();
      await march.getByRole("combobox").first().selectOption({ index: 1 });
      await clickTwice(march.getByRole("button"), gap);
      await spain.reload();
      assert.equal(await plan.locator(".in-force > p").count(), 1, "a plan of one step is one paragraph");
    }
  });

  test(`a second click rolls no second die and answers no second question, ${how}`, async (visit) => {
    const north = await visit(browser);
    const game = await seatedAt(north, "north", { ...PLAIN_TABLE, bots: ["south"] });
    await north.locator("summary", { hasText: "Roll one die" }).click();
    for (const [index, gap] of GAPS_MS.entries()) {
      await clickTwice(button(north, "Roll one die"), gap);
      assert.equal(await game.told(/rolls/), index + 1);
    }
    await north.goto(game.path);
    for (const [index, gap] of GAPS_MS.entries()) {
      await clickTwice(button(north, "I am done with this phase"), gap);
      assert.equal((await game.view()).report, index + 2);
    }
  });

  test(`a bid that is typed and not sent holds back “Seal my bids”, ${how}`, async (visit) => {
    const spain = await visit({ ...browser, ...PHONE });
    const game = await seatedAt(spain, "spain", { game: "hre" });
    await game.advance();
    await spain.reload();
    const [row, seal] = [spain.locator("tr", { has: button(spain, "Bid for Savoy") }), button(spain, "Seal my bids")];
    await row.getByLabel("Crowns").fill("9");
    await press(seal);
    await spain.getByText(/(have not|but not) sent it/).locator("visible=true").first().waitFor();
    assert.ok((await game.view()).awaiting.includes("spain"));

    await press(button(row, "Bid for Savoy"));
    await press(seal);
    assert.match(await spain.locator("#ask").innerText(), /1 sealed bid/);
  });

  test(`a term that is chosen and not added holds back the offer until it is let go, ${how}`, async (visit) => {
    const spain = await visit(browser);
    const game = await seatedAt(spain, "spain", { game: "westphalia" });
    await game.order("bavaria", "offer units 1 bavaria to spain");
    await spain.reload();
    await press(link(spain, "Counter"));
    const give = section(spain, "You give");
    await give.getByText("Units", { exact: true }).click();
    await give.getByRole("combobox").locator("visible=true").press("ArrowDown");
    const offer = button(spain, "Decline theirs and offer this");
    if (browser.javaScriptEnabled === false) {
      await offer.waitFor({ state: "hidden" });
      await spain.getByRole("checkbox", { name: /go on without it/ }).check();
    } else {
      await press(offer);
      await button(spain, "clear it").click();
    }
    assert.match(spain.url(), /deal/);
    await press(offer);
    await section(spain, /^Your offer/).waitFor();
  });
}

test("a second Enter answers no second question", async (visit) => {
  const north = await visit();
  const game = await seatedAt(north, "north", { ...PLAIN_TABLE, bots: ["south"] });
  await button(north, "I am done with this phase").focus();
  await Promise.all([0, 400].map((ms) => setTimeout(ms).then(() => north.keyboard.press("Enter"))));
  await north.locator("[aria-busy]").waitFor({ state: "detached" });
  assert.equal((await game.view()).report, 2);
});
