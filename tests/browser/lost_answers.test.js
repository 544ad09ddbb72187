import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { beginItem, onScreen } from "./harness/boards.js";
import { PLAIN_TABLE, seatedAt } from "./harness/games.js";
import { addTerm, button, heading, link, openTab, press } from "./harness/player.js";
import { expectError, siteTests } from "./harness/site.js";

/** @import { Locator, Page } from "playwright-core" */

const test = siteTests();

/** @type {(page: Page, words: RegExp) => Promise<void>} */
const isTold = (page, words) => page.locator("#toast", { hasText: words }).waitFor();

/**
 * Presses a button whose form the server carries out, unless it does not `arrive`, and drops the answer.
 * @param {Locator} control
 */
async function loseAnswer(control, { arrive = true, gateway = false } = {}) {
  const page = control.page();
  expectError(page, /ERR_CONNECTION_RESET|502/);
  await page.route("**", async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    if (arrive) assert.equal((await route.fetch({ maxRedirects: 0 })).status(), 303);
    await (gateway ? route.fulfill({ status: 502, body: "Bad Gateway" }) : route.abort("connectionreset"));
  });
  await control.click();
  await isTold(page, /did not answer/);
  await page.unrouteAll({ behavior: "wait" });
}

/**
 * The same for a form that the browser sends itself. It stays on its page after a 204, as it does when a wait is given up.
 * @param {Locator} control
 */
async function giveUpWaiting(control) {
  const page = control.page();
  await page.route(page.url(), async (route) => {
    await route.fetch({ maxRedirects: 0 });
    await route.fulfill({ status: 204 });
  }, { times: 1 });
  await Promise.all([page.waitForResponse((it) => it.status() === 204), control.click()]);
}

/** Waits until the page has caught up with the game by itself, or reloads it. */
const CATCHING_UP = {
  "refreshes itself": async (page, game) => page.locator(`#live[data-version="${(await game.view()).version}"]`).waitFor(),
  "is reloaded": (page) => page.reload(),
};

for (const [how, catchUp] of Object.entries(CATCHING_UP)) {
  test(`a deal whose answer is lost is struck once, though the page ${how}`, async (visit) => {
    const spain = await visit();
    const game = await seatedAt(spain, "spain", { game: "westphalia", bots: ["austria", "bavaria", "france", "sweden", "dutch"] });
    const draftGift = async () => {
      await press(link(spain, "Propose a deal"));
      await press(button(spain, "Sweden"));
      await addTerm(spain, { list: "You give", term: "Take over debt from Sweden", amount: 2 });
      await spain.getByRole("checkbox", { name: /in public/ }).check();
    };
    await draftGift();
    await loseAnswer(button(spain, "Offer this deal"));
    const once = await game.told(/takes over/);
    assert.ok(once > 0);
    await catchUp(spain, game);
    await press(button(spain, "Offer this deal"));
    await isTold(spain, /done once/);
    assert.equal(await game.told(/takes over/), once);

    await draftGift();
    await press(button(spain, "Offer this deal"));
    assert.equal(await game.told(/takes over/), 2 * once, "the same deal can be meant twice");
  });

  test(`a post, a letter and a roll whose answers are lost happen once, though the page ${how}`, async (visit) => {
    const north = await visit();
    const game = await seatedAt(north, "north", PLAIN_TABLE);
    const openDice = async () => {
      if (!(await button(north, "Roll one die").isVisible())) await north.locator("summary", { hasText: "Roll one die" }).click();
    };
    await openDice();
    await loseAnswer(button(north, "Roll one die"), { gateway: true });
    await game.order("south", "done");
    await catchUp(north, game);
    await openDice();
    for (const rolls of [1, 2]) {
      await press(button(north, "Roll one die"));
      assert.equal(await game.told(/rolls/), rolls);
    }

    await north.getByLabel("Your post").fill("Hear ye");
    await loseAnswer(button(north, "Post"));
    await catchUp(north, game);
    await press(button(north, "Post"));
    assert.deepEqual(await game.messages(), ["Hear ye"]);

    await north.goto(`${game.path}/letters/new`);
    await north.getByRole("checkbox", { name: "South" }).check();
    await north.getByLabel("Your letter").fill("Peace?");
    await loseAnswer(button(north, "Send the letter"));
    await catchUp(north, game);
    await press(button(north, "Send the letter"));
    await heading(north, /^Letters with/).waitFor();
    assert.deepEqual(await game.messages(), ["Hear ye", "Peace?"]);

    await north.getByLabel("Your letter").fill("Peace?");
    await press(button(north, "Send the letter"));
    assert.deepEqual(await game.messages(), ["Hear ye", "Peace?", "Peace?"]);
  });
}

test("a post whose file went with a reload is not sent again without it", async (visit) => {
  const north = await visit();
  const game = await seatedAt(north, "north", PLAIN_TABLE);
  const attach = () => north.locator("[type=file]").setInputFiles(fileURLToPath(new URL("../files/board.png", import.meta.url)));
  await north.getByLabel("Your post").fill("The board");
  await attach();
  // The browser does not hand a file's bytes to the test, so the page itself loses the answer.
  await north.evaluate(() => {
    const { fetch } = globalThis;
    globalThis.fetch = (url, options) => fetch(url, options).then((response) => (options?.body ? Promise.reject(new TypeError("lost")) : response));
  });
  await press(button(north, "Post"));
  await isTold(north, /did not answer/);
  await north.reload();
  await press(button(north, "Post"));
  await isTold(north, /had a file/);
  await attach();
  await press(button(north, "Post"));
  await isTold(north, /done once/);
  assert.deepEqual(await game.messages(), ["The board"]);
});

test("a counter-offer whose answer is lost is made once", async (visit) => {
  const spain = await visit();
  const game = await seatedAt(spain, "spain", { game: "westphalia" });
  await game.order("bavaria", "offer units 1 bavaria to spain");
  await spain.reload();
  await press(link(spain, "Counter"));
  await loseAnswer(button(spain, "Decline theirs and offer this"));
  await press(button(spain, "Offer this deal"));
  await isTold(spain, /done once/);
  assert.equal(await heading(spain, /^Your counter-offer/).count(), 1);
});

test("a retry does not answer the next question, and one that never arrived is carried out", async (visit) => {
  const north = await visit();
  const game = await seatedAt(north, "north", PLAIN_TABLE);
  const done = button(north, "I am done with this phase");
  await game.order("south", "done");
  await loseAnswer(done);
  await north.reload();
  await press(done);
  assert.deepEqual((await game.view()).awaiting, ["north", "south"]);

  await loseAnswer(done, { arrive: false });
  await press(done);
  assert.deepEqual((await game.view()).awaiting, ["south"]);
});

test("a ruling whose answer never comes is posted once, though the desk refreshes itself", async (visit) => {
  const moderator = await visit();
  const game = await seatedAt(moderator, "north", PLAIN_TABLE);
  await game.open(moderator, "/desk", game.moderator);
  const form = moderator.locator("form", { has: button(moderator, /ruling/) });
  await moderator.locator("summary", { hasText: /ruling/ }).click();
  await form.getByRole("textbox").fill("Boats may cross.");
  const version = await moderator.locator("#live").getAttribute("data-version");
  await giveUpWaiting(form.getByRole("button"));
  await moderator.locator(`#live:not([data-version="${version}"])`).waitFor();
  await press(form.getByRole("button"));
  assert.equal(await game.told(/Boats may cross/), 1);
});

test("notes that are half written outlast a live update and a reload without replacing another device's", async (visit) => {
  const [laptop, phone] = [await visit(), await visit()];
  const game = await seatedAt(laptop, "north", PLAIN_TABLE);
  const box = (page) => page.getByLabel("Your notes");
  const save = async (text) => {
    await game.open(phone, "/notes");
    await box(phone).fill(text);
    await press(button(phone, "Save the notes"));
  };
  expectError(laptop, /409/);
  await openTab(laptop, "Letters");
  await press(link(laptop, "Private notes"));
  for (const [how, catchUp] of Object.entries(CATCHING_UP)) {
    await box(laptop).fill(`The laptop ${how}`);
    await save(`The phone ${how}`);
    await game.post("south", "News");
    await catchUp(laptop, game);
    await press(button(laptop, "Save the notes"));
    assert.match(await laptop.getByRole("alert").innerText(), /another device/);
    assert.equal(await laptop.locator("#saved").innerText(), `The phone ${how}`);

    await game.post("south", "More news");
    await catchUp(laptop, game);
    await press(button(laptop, "Save the notes"));
    assert.match(await laptop.locator("#saved").innerText(), new RegExp(`The phone ${how}.*The laptop ${how}`, "s"));
  }
});

for (const [how, sendTwice] of Object.entries({
  "is clicked twice": async (control) => {
    await control.dblclick();
    await control.page().waitForLoadState("networkidle");
  },
  "loses its answer": async (control) => {
    const isSwapped = await control.evaluate((it) => it.form.hasAttribute("data-swap"));
    await (isSwapped ? loseAnswer(control) : giveUpWaiting(control));
    await press(control);
  },
})) {
  test(`a library's form that ${how} is carried out once`, async (visit) => {
    const host = await visit();
    await beginItem(host, "A board and counters", "First");
    await host.getByText("Click an empty spot").waitFor();
    const names = async () => (await host.locator(".map-window [data-name]").evaluateAll((all) => all.map((it) => it.dataset.name))).sort();
    for (const [name, at] of [["Lyon", [0.5, 0.2]], ["Metz", [0.7, 0.6]]]) {
      await host.mouse.click(...(await onScreen(host, at)));
      await host.locator(".new-spot").waitFor();
      await host.keyboard.type(name);
      await sendTwice(button(host, "Add the place"));
      await host.locator(`[data-name=${name}]`).waitFor();
    }
    assert.deepEqual(await names(), ["Lyon", "Metz"]);

    await host.locator("[data-name=Lyon]").click();
    await sendTwice(button(host, "Remove Lyon"));
    await host.locator("[data-name=Lyon]").waitFor({ state: "detached" });
    assert.deepEqual(await names(), ["Metz"]);
    assert.equal(await host.getByRole("alert").count(), 0);

    await host.goto("/library");
    await host.getByLabel("Its name").fill("Second");
    await sendTwice(button(host, "Begin"));
    await heading(host, "Second").waitFor();
    await host.goto("/library");
    assert.deepEqual((await host.locator("#items .entry > a").allInnerTexts()).sort(), ["First", "Second"]);
  });
}
