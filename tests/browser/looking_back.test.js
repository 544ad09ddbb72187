import assert from "node:assert/strict";

import { faultsOf, faultsOnEveryScreen } from "./harness/axe.js";
import { seatedAt } from "./harness/games.js";
import { assertInSight, assertNoSidewaysScroll, button, heading, link, openTab, press } from "./harness/player.js";
import { PHONE, siteTests } from "./harness/site.js";

const test = siteTests();

test("after three phases away, a phone's first screen has what happened and the question", async (visit) => {
  const page = await visit(PHONE);
  const game = await seatedAt(page, "spain", { game: "westphalia" });
  while ((await game.advance()).report < 5);
  await page.reload();
  assert.match(await page.locator("#headlines").innerText(), /debt 15 → \d+[^]*Answered in your name/i);
  for (const part of ["#headlines", ".question"]) await assertInSight(page.locator(part).first());
  await assertNoSidewaysScroll(page);
});

test("history steps by button, by key and by itself, and any step opens a sandbox", async (visit) => {
  const page = await visit();
  const game = await seatedAt(page, "spain", { game: "westphalia" });
  while ((await game.advance()).report < 3);
  await openTab(page, "History");
  const reaches = (step) => page.waitForURL(new RegExp(`/history/1/${step}$`));
  await link(page, "Next →").click();
  await reaches(2);
  await page.keyboard.press("ArrowLeft");
  await reaches(1);
  await link(page, "Play").click();
  await reaches(3);
  await link(page, "Stop").click();
  await link(page, "Play").waitFor();

  await press(button(page, "Play on from here"));
  assert.ok(!page.url().includes(game.path));
  await page.getByText("Choose whom you play").click();
  await page.getByRole("checkbox", { name: "Sweden" }).check();
  await page.getByRole("checkbox", { name: "Spain" }).uncheck();
  await press(button(page, /^Play these/));
  await heading(page, /^Your turn/).waitFor();
  assert.match(await page.locator(".game-head").innerText(), /You play\s*Sweden/);
  assert.deepEqual(await faultsOnEveryScreen(page), []);
  await page.goto(`${game.path}/history/2/2`);
  assert.deepEqual(await faultsOf(page), []);
});

test("each primer fits a phone's screen, and a term explains itself at a touch", async (visit) => {
  const page = await visit(PHONE);
  for (const name of ["hre", "westphalia"]) {
    const game = await seatedAt(page, "spain", { game: name });
    await press(link(page.getByRole("main"), "How to play"));
    const others = await page.getByRole("navigation", { name: "The other powers" }).getByRole("link").evaluateAll((all) => all.map((it) => it.href));
    for (const address of [...others, page.url()]) {
      await page.goto(address);
      const { height } = await page.locator("#primer").boundingBox();
      assert.ok(height <= PHONE.viewport.height, `${address} is ${height} px high`);
    }
    await page.goto(`${game.path}/primer?power=austria`);
    const term = page.locator("dfn").first();
    await term.tap();
    assert.equal(await term.evaluate((it) => globalThis.getComputedStyle(it, "::after").position), "fixed");
    assert.deepEqual(await faultsOf(page), []);
    await page.goto(`${game.path}/forecast`);
    await assertNoSidewaysScroll(page);
    assert.deepEqual(await faultsOf(page), []);
  }
});
