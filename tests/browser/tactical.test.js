import assert from "node:assert/strict";
import { faultsOf } from "./harness/axe.js";
import { seatedAt } from "./harness/games.js";
import { assertNoSidewaysScroll, button, heading, link, press } from "./harness/player.js";
import { DESKTOP, PHONE, siteTests } from "./harness/site.js";

/** @import { Page } from "playwright-core" */

const test = siteTests();

/** Austria has marched on a Palatine army, and both are asked for a plan. @param {Page} page */
async function planning(page) {
  const standard = await (await page.request.get("/rules/hre/scenario.toml")).text();
  const armies = [
    '"units.lower-austria" = ["austria 3 infantry mercenary", "austria 2 reiter mercenary"]',
    '"units.moravia" = ["palatine 5 infantry mercenary", "palatine 1 light-artillery mercenary", "palatine 1 heavy-artillery mercenary"]',
  ];
  const scenario = standard.replace(/^"units\.lower-austria".*/m, armies.join("\n"));
  const game = await seatedAt(page, "austria", { game: "hre", scenario, options: { "tactical-battles": true } });
  while (!(await game.view()).prompts[0]?.text.startsWith("It is the move")) await game.advance();
  await game.order("austria", "march bucquoi to moravia");
  await page.reload();
  return game;
}

for (const [device, screen] of Object.entries({ desktop: DESKTOP, "phone without scripts": { ...PHONE, javaScriptEnabled: false } })) {
  test(`a tactical battle on a ${device}: a formation, a plan of one's own, and the report`, async (visit) => {
    const page = await visit(screen);
    const game = await planning(page);
    const question = page.locator("#prompt-attack");
    assert.equal(await question.getByRole("img", { name: /Austria: / }).count(), 4);
    await assertNoSidewaysScroll(page);
    
    if (screen === DESKTOP) assert.deepEqual(await faultsOf(page), []);
    await page.reload();
    await press(button(question, "Swedish"));
    assert.match(await question.innerText(), /fights in the Swedish order/);

    await heading(question, "Place the units yourself").click();
    await question.getByLabel("Reiter 1").selectOption("a1");
    await question.getByRole("group", { name: "The centre" }).getByLabel("advances").check();
    await press(button(question, "Fight by this plan"));
    assert.ok(await question.getByRole("img", { name: /^Your sealed plan.*R at a1/ }).isVisible());

    await game.order("palatine", "fight tercio");
    await page.reload();
    await press(link(page, "The full report"));
    assert.ok(await page.getByRole("img", { name: /^After round 1/ }).isVisible());
    await assertNoSidewaysScroll(page);
    if (screen === DESKTOP) assert.deepEqual(await faultsOf(page), []);
  });
}
