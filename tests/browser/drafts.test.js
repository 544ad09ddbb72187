import assert from "node:assert/strict";
import { seatedAt } from "./harness/games.js";
import { addTerm, button, host, invite, link, openTab, press } from "./harness/player.js";
import { siteTests } from "./harness/site.js";

const test = siteTests();

test("trial 13: half a letter survives a live update and a trip to the map, under the same recipients", async (visit) => {
  const [spain, bavaria] = [await visit(), await visit()];
  await host(spain, { seat: "Spain", bots: ["Austria", "France", "Sweden", "Dutch"] });
  await invite(spain, bavaria, "Bavaria");

  const half = "If you hold the Rhine,\nwe could";
  const letter = spain.getByLabel("Your letter");
  const assertDraft = async (text) => {
    assert.equal(await letter.inputValue(), text);
    const ticked = await spain.getByRole("checkbox", { checked: true }).evaluateAll((boxes) => boxes.map((box) => box.value));
    assert.deepEqual(ticked, ["bavaria", "france"]);
  };
  await press(link(spain, "Write a letter"));
  await spain.getByRole("checkbox", { name: "Bavaria" }).check();
  await spain.getByRole("checkbox", { name: "France" }).check();
  await letter.fill(half);

  await press(link(bavaria, "Write a letter"));
  await bavaria.getByRole("checkbox", { name: "Spain" }).check();
  await bavaria.getByLabel("Your letter").fill("What news from Madrid?");
  await press(button(bavaria, "Send the letter"));
  const arrived = link(spain, /Bavaria.*1 unread/);
  await arrived.waitFor();
  // The caret is kept too.
  await spain.keyboard.type(" spare");
  await assertDraft(`${half} spare`);

  await press(arrived);
  assert.equal(await letter.inputValue(), "", "the draft has strayed into a letter to Bavaria alone");

  await openTab(spain, "Game");
  await spain.getByRole("group", { name: /^Map/ }).waitFor();
  assert.equal(await spain.getByLabel("Your post").inputValue(), "", "the draft has strayed into the public thread");
  await press(link(spain, "Write a letter"));
  await assertDraft(`${half} spare`);
});

test("a draft of a deal is changed in place, and stays discarded", async (visit) => {
  const page = await visit();
  const game = await seatedAt(page, "spain", { game: "westphalia", bots: ["france"] });
  const begin = async () => {
    await page.goto(`${game.path}/deal?with=france`);
    await addTerm(page, { list: "You give", term: "Units", amount: 1 });
  };
  for (const name of [/^Remove/, "Discard the draft"]) {
    await begin();
    await press(button(page, name));
    await page.getByText("Choose a party, then add terms").waitFor();
    await page.goto(`${game.path}/deal`);
    assert.equal(await page.locator("#draft .terms").count(), 0);
  }
  await begin();
  await page.getByLabel("The number in term 1").fill("2");
  await press(button(page, "Ask what it would cost"));
  await page.waitForURL(/letters.*#latest$/);
  assert.match(await page.getByRole("main").innerText(), /Asks a price[^]*2 units/i);
});
