import assert from "node:assert/strict";
import { button, host, invite, link, openTab, press } from "./harness/player.js";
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
