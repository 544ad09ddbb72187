import assert from "node:assert/strict";
import { assertNoSidewaysScroll, button, clickOnMap, heading, invite, link, press, section } from "./harness/player.js";
import { DESKTOP, PHONE, siteTests } from "./harness/site.js";

/** @import { Page } from "playwright-core" */

const test = siteTests();

/** The standard scenario, with an army at Vienna and a Palatine one before it. @param {Page} page */
async function armiesFacing(page) {
  const standard = await (await page.request.get("/rules/hre/scenario.toml")).text();
  const armies = '"units.lower-austria" = ["austria 4 infantry mercenary"]\n"units.moravia" = ["palatine 1 infantry mercenary"]';
  return { name: "facing.toml", mimeType: "text/plain", buffer: Buffer.from(standard.replace(/^"units\.lower-austria".*/m, armies)) };
}

/**
 * Gives the quiet answer for each player in turn, until the first one's page has a heading.
 * @param {Page[]} players
 * @param {RegExp} sought
 */
async function playUntil(players, sought) {
  for (let turn = 0; turn < 40; turn += 1) {
    const page = players[turn % players.length];
    await page.reload();
    if (await heading(players[0], sought).count()) return;
    if (!(await heading(page, /^Your turn/).count())) continue;
    await press(button(page, /^(Finish|Seal my bids|Ready|Halt|Fight|Into the city|To .*)$/).first());
  }
  assert.fail(`no heading ${sought}`);
}

for (const [width, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a turn of Holy Roman Empire on a ${width}: finances, bids, an alliance, a march and a battle`, async (visit) => {
    const [catholic, protestant] = [await visit(screen), await visit(screen)];
    const players = [catholic, protestant];
    await press(link(catholic, "Host Holy Roman Empire"));
    await press(button(catholic.getByRole("navigation", { name: "Players" }), "2"));
    await catholic.getByLabel("Title of the game").fill("The Bohemian revolt");
    await catholic.getByLabel("Your name").fill("The host");
    await catholic.getByLabel("Your seat").selectOption("austria");
    await catholic.getByLabel("Rounds of bidding").selectOption("1");
    await catholic.getByText("Play a changed scenario").click();
    await catholic.getByLabel("Scenario file").setInputFiles(await armiesFacing(catholic));
    await press(button(catholic, "Create the game"));
    await invite(catholic, protestant, "Palatine");
    await catholic.reload();

    const ledger = catholic.locator("#worksheets");
    const before = await ledger.innerText();
    await heading(catholic, "Spain: mercenaries").click();
    const hire = catholic.locator("details[open] form", { has: button(catholic, "Hire infantry (Spain)") });
    await hire.getByRole("radio", { name: "Milan" }).check();
    await press(button(hire, "Hire infantry (Spain)"));
    assert.notEqual(await ledger.innerText(), before);
    assert.ok(await hire.isVisible());
    await assertNoSidewaysScroll(catholic);
    await playUntil(players, /^What do you bid for/);

    const lots = catholic.locator("details[open] .grid");
    await link(lots, "Price").click();
    await lots.getByRole("searchbox").fill("elector");
    const shown = () => lots.locator("tbody tr:visible").evaluateAll((rows) => rows.map((row) => row.id));
    const arranged = await shown();
    assert.ok(arranged.length > 0 && arranged.length <= 7);
    await press(button(lots, /^Bid for/).first());
    assert.match(await lots.locator(`#${arranged[0]}`).innerText(), /Replaces your bid/);
    const left = await shown();
    assert.deepEqual(left, arranged.filter((id) => left.includes(id)));
    await assertNoSidewaysScroll(catholic);
    await playUntil(players, /^Are you ready/);

    await heading(catholic, /^Will your own powers/).click();
    const pact = catholic.locator("form", { has: button(catholic, /^Ally /) }).first();
    await pact.getByRole("radio", { name: "Catholic League" }).check();
    await press(pact.getByRole("button"));
    assert.match(await section(catholic, /^(Lately|Since you last looked)$/).innerText(), /Catholic League/);
    await playUntil(players, /^It is the move of Austria/);

    await press(link(catholic, "Religion"));
    await catholic.locator("[aria-current]", { hasText: "Religion" }).waitFor();
    await clickOnMap(catholic, "lower-austria");
    await clickOnMap(catholic, "moravia");
    const map = catholic.locator("#map");
    assert.match(await map.locator("#map-choice").innerText(), /Costs .*% to win/);
    const report = await link(catholic, "The full report").getAttribute("href");
    await press(button(map, /^March .*: Moravia$/));
    await assertNoSidewaysScroll(catholic);
    await protestant.reload();
    if (await button(protestant, "Fight").count()) await press(button(protestant, "Fight"));
    await catholic.goto(report);
    assert.match(await catholic.getByRole("article").innerText(), /marches [^.]*Moravia[^]*[Bb]attle/);
  });
}
