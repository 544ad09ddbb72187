import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { PLAIN_TABLE, seatedAt } from "./harness/games.js";
import { button, heading, link, press, section } from "./harness/player.js";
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

  test(`a second click sends no form of the page that follows, from hosting to signing out, ${how}`, async (visit) => {
    const [host, guest] = [await visit(browser), await visit(browser)];
    /** @param {Locator} control */
    const sendsOneForm = async (control) => {
      const sent = new Set();
      const note = (request) => request.method() === "POST" && sent.add(request.url() + request.postData()?.replace(/-+WebKit\w+/g, ""));
      control.page().on("request", note);
      await clickTwice(control, 600);
      control.page().off("request", note);
      assert.equal(sent.size, 1, `${control}`);
    };
    await sendsOneForm(button(guest, /^Play now/).first());
    await host.goto("/host");
    await host.getByLabel("Title of the game").fill("Ours");
    await host.getByLabel("Your name").fill("The host");
    await host.getByLabel("Your seat").selectOption("spain");
    for (const name of ["France", "Sweden", "Dutch"]) await host.getByRole("checkbox", { name }).check();
    await sendsOneForm(button(host, "Create the game"));
    await sendsOneForm(button(host, /^Hand to a bot.*Austria/));
    await guest.goto(await host.getByRole("textbox", { name: "Invitation for Bavaria" }).inputValue());
    await guest.getByLabel("Your name").fill("The guest");
    await sendsOneForm(button(guest, "Take the seat"));
    await sendsOneForm(button(guest, "Ready"));
    await guest.getByText("Pace and time off").click();
    await sendsOneForm(button(guest, "Vote to pause"));
    // Without a script, a second click may follow a link.
    await guest.goto(host.url());
    await sendsOneForm(button(guest, "Withdraw my vote"));
    await guest.goto("/me");
    for (const name of ["Save the zone", "Make a private feed", "Revoke the feed", "Make a personal link"]) await sendsOneForm(button(guest, name));
    await guest.getByText("Sign out of this browser").click();
    await sendsOneForm(button(guest, "Sign out"));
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
    await heading(spain, /^Your counter-offer/).waitFor();
  });
}

test("a second Enter does not send a form again", async (visit) => {
  const spain = await visit();
  await seatedAt(spain, "spain", { game: "westphalia" }).then(({ path }) => spain.goto(`${path}/standing`));
  const form = section(spain, "When attacked").locator("form", { has: button(spain, "Set") });
  await form.getByRole("combobox").selectOption("60");
  let sent = 0;
  spain.on("request", (request) => (sent += Number(request.method() === "POST")));
  await form.getByRole("button").press("Enter");
  await spain.locator(".in-force").waitFor();
  await spain.keyboard.press("Enter");
  await setTimeout(300);
  assert.equal(sent, 1);
  assert.ok(await form.getByRole("button").evaluate((it) => it === document.activeElement));
});
