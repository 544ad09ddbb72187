import assert from "node:assert/strict";
import { addTerm, button, clickOnMap, heading, host, invite, link, openTab, press, section } from "./harness/player.js";
import { siteTests } from "./harness/site.js";
import { firstDestination, march, moveForm, playUntil } from "./harness/westphalia.js";

const test = siteTests();

test("two people host, join, haggle, move on the map and reach the verdict", async (visit) => {
  const [spain, bavaria] = [await visit(), await visit()];
  await host(spain, { seat: "Spain", bots: ["Austria", "France", "Sweden", "Dutch"] });
  await invite(spain, bavaria, "Bavaria");

  await press(link(bavaria, "Propose a deal"));
  await press(button(bavaria, "Spain"));
  await addTerm(bavaria, { list: "From Spain", term: "Prestige", amount: 2 });
  await press(button(bavaria, "Offer this deal"));

  // Spain's page has gone from the seating to this offer by itself.
  await press(link(section(spain, /Bavaria offers you a deal/), "Counter"));
  await addTerm(spain, { list: "From Bavaria", term: "Units", amount: 1 });
  await press(button(spain, "Decline theirs and offer this"));

  // Bavaria is still in their conversation, where the counter arrives.
  await press(button(section(bavaria, /Spain counters/).last(), "Accept"));
  await openTab(bavaria, "Game");
  await press(link(bavaria, "The full report"));
  const report = await bavaria.getByRole("article").innerText();
  assert.match(report, /Spain gives [^.]*2 prestige/);
  assert.match(report, /Bavaria gives [^.]*1 unit/);
  await openTab(bavaria, "Game");

  await openTab(spain, "Game");
  const mover = await playUntil([spain, bavaria], moveForm);
  const { place, name } = await firstDestination(moveForm(mover));
  await clickOnMap(mover, place);
  const army = mover === spain ? "Spanish army" : "Bavarian army";
  await march(button(mover.getByRole("figure"), `Move: ${name}`), { army, to: name });
  await openTab(mover, "Game");

  const verdict = (page) => heading(page, /^Nobody wins$|^Victory for|share the victory$/);
  await playUntil([spain, bavaria], verdict);
  assert.equal(await verdict(spain).innerText(), await verdict(bavaria).innerText());
  await press(link(spain, "Read the final report"));
  await spain.getByRole("article").getByText(/^Closed/).waitFor();
});
