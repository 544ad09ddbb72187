import assert from "node:assert/strict";
import { addTerm, assertNoSidewaysScroll, button, host, link, openTab, press } from "./harness/player.js";
import { PHONE, siteTests } from "./harness/site.js";
import { chooseDestination, march, moveForm, playUntil } from "./harness/westphalia.js";

const test = siteTests();

test("a phone without JavaScript can deal and move against bots, and never scrolls sideways", async (visit) => {
  const spain = await visit({ ...PHONE, javaScriptEnabled: false });
  await assertNoSidewaysScroll(spain);
  await host(spain, { seat: "Spain", bots: ["Austria", "Bavaria", "France", "Sweden", "Dutch"] });

  // A plain gift, which a bot accepts.
  await press(link(spain, "Propose a deal"));
  await press(button(spain, "Sweden"));
  await addTerm(spain, { list: "You give", term: "Take over debt from Sweden", amount: 3 });
  await assertNoSidewaysScroll(spain);
  await press(button(spain, "Offer this deal"));
  const news = await spain.getByText("The deal was struck.").boundingBox();
  assert.ok(news.y < PHONE.viewport.height, "the answer to the offer is out of sight");
  await openTab(spain, "Game");
  await press(link(spain, "The full report"));
  assert.match(await spain.getByRole("article").innerText(), /Spain takes over 3 [^.]*debt/);
  await openTab(spain, "Game");

  await playUntil([spain], moveForm, assertNoSidewaysScroll);
  const to = await chooseDestination(moveForm(spain));
  await march(button(spain, "Move"), { army: "Spanish army", to });
  await assertNoSidewaysScroll(spain);

  for (const tab of ["Letters", "Reports", "Rules"]) {
    await openTab(spain, tab);
    await assertNoSidewaysScroll(spain);
  }
});
