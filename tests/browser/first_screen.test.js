import assert from "node:assert/strict";
import { seatedAt } from "./harness/games.js";
import { assertInSight, assertNoSidewaysScroll, button, heading, press } from "./harness/player.js";
import { PHONE, siteTests } from "./harness/site.js";

const test = siteTests();
const SCREENS = {
  "a wide laptop": { viewport: { width: 1366, height: 768 } },
  "a narrow laptop": { viewport: { width: 1280, height: 800 } },
  "a phone": PHONE,
};

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`the first screen of ${name} has the news, the question and what it turns on`, async (visit) => {
    const page = await visit(screen);
    const game = await seatedAt(page, "austria", { game: "hre", options: { players: 2 } });
    /** @param {string[]} parts */
    const look = async (...parts) => {
      await page.goto(game.path);
      for (const part of [".question", ...parts]) await assertInSight(page.locator(part).first());
      if (screen !== PHONE) await assertInSight(page.locator("#map"), 250);
      await assertNoSidewaysScroll(page);
    };

    await look("#briefing");
    await game.advance();
    await game.order("palatine", "france: bid mainz 6");
    await game.advance();
    await look("#briefing");
    assert.match(await page.locator("#briefing").innerText(), /you lose Mainz to France[^]*left to bid: Austria \d+ of \d+/);

    await game.advance();
    for (let count = 1; count <= 10; count += 1) await game.order("palatine", `offer promise france "Peace ${count}"; with austria`);
    await look("#headlines", "#offers-waiting");
    assert.match(await page.locator("#headlines").innerText(), /Austria has lost Mainz to France/);

    while (!(await game.view()).prompts[0]?.text.includes("move of Bavaria")) await game.advance();
    await game.order("austria", "march tilly to salzburg");
    await page.goto(game.path);
    await heading(page, /^Salzburg/).click();
    await press(button(page.locator("#ask"), "Attack in Salzburg"));
    await assertInSight(page.locator("#headlines"));
    assert.match(await page.locator("#headlines").innerText(), /The battle of Salzburg goes to/);
  });
}
