import assert from "node:assert/strict";
import { faultsOnEveryScreen } from "./harness/axe.js";
import { beginItem, drag, drawBoard, onScreen, uploadBoard } from "./harness/boards.js";
import { seatedAt } from "./harness/games.js";
import { assertNoSidewaysScroll, button, clickOnMap, heading, invite, link, openTab, press } from "./harness/player.js";
import { PHONE, siteTests } from "./harness/site.js";
import { firstDestination, march, moveForm, playUntil } from "./harness/westphalia.js";

const test = siteTests();

const AREAS = {
  Vienna: { at: [0.88, 0.75], theatre: "empire", home: "austria", joins: ["Munich", "Prague"] },
  Munich: { at: [0.62, 0.82], theatre: "empire", home: "bavaria", joins: ["Rhineland", "Prague"] },
  Stralsund: { at: [0.75, 0.12], theatre: "empire", home: "sweden", joins: ["Prague"] },
  Paris: { at: [0.15, 0.82], theatre: "empire, netherlands", home: "france", joins: ["Rhineland", "Flanders"] },
  Brussels: { at: [0.35, 0.35], theatre: "netherlands", home: "spain", joins: ["Flanders"] },
  "The Hague": { at: [0.15, 0.12], theatre: "netherlands", home: "dutch", joins: ["Flanders"] },
  Flanders: { at: [0.12, 0.48], theatre: "netherlands", claims: ["spain", "dutch"], joins: [] },
  Prague: { at: [0.75, 0.45], theatre: "empire", faith: "catholic", claims: ["austria", "sweden"], joins: [] },
  Rhineland: { at: [0.42, 0.65], theatre: "empire", faith: "protestant", claims: ["bavaria"], joins: [] },
};

const spot = (page, name) => page.locator(`.map-window [data-name="${name}"]`);

async function hostIt(page, seat, bots = []) {
  await press(link(page, "Host a game with it"));
  await page.getByLabel("Title of the game").fill("From the box");
  await page.getByLabel("Your name").fill("The host");
  await page.getByLabel("Your seat").selectOption({ label: seat });
  for (const name of bots) await page.getByRole("checkbox", { name }).check();
  await press(button(page, "Create the game"));
}

test("a host enters a Westphalia from a picture, and plays it to the verdict", async (visit) => {
  const page = await visit();
  await beginItem(page, "Westphalia on my own board", "The printed game");
  await uploadBoard(page, await drawBoard(page, Object.entries(AREAS).map(([name, { at }]) => [name, at])));
  const form = page.locator("#place");
  for (const [name, { at, theatre, home, faith, claims = [] }] of Object.entries(AREAS)) {
    await page.mouse.click(...(await onScreen(page, at)));
    await page.locator(".new-spot").waitFor();
    await page.keyboard.type(name);
    await form.getByLabel("Theatre").selectOption(theatre);
    for (const [index, it] of claims.entries()) await form.getByLabel(`Who holds each territory ${index + 1}`).selectOption(it);
    if (home) await form.getByLabel("Home of").selectOption(home);
    if (faith) await form.getByLabel("Faith").selectOption(faith);
    await press(button(form, "Add the area"));
  }
  await page.getByText("Not ready yet.").waitFor();
  await page.getByLabel("Join them").check();
  for (const [name, { joins }] of Object.entries(AREAS).filter(([, it]) => it.joins.length > 0)) {
    for (const next of [name, ...joins, name]) await page.mouse.click(...(await onScreen(page, AREAS[next].at)));
  }
  await page.getByText("Ready to play.").waitFor();
  await spot(page, "The Hague").and(page.locator("[data-joins=flanders]")).waitFor();
  assert.deepEqual(await faultsOnEveryScreen(page), []);

  await press(link(page, "Figures"));
  await heading(page, "Victory").click();
  await page.getByLabel("France’s debt must be below").fill("15");
  await press(button(page, /^Save.*Victory/));
  await hostIt(page, "Spain", ["Austria", "Bavaria", "France", "Sweden", "Dutch"]);
  await page.locator(".map-window image").waitFor();

  await playUntil([page], moveForm);
  const { place, name } = await firstDestination(moveForm(page));
  await clickOnMap(page, place);
  await march(button(page.getByRole("figure"), `Move: ${name}`), { army: "Spanish army", to: name });
  await openTab(page, "Game");
  await playUntil([page], () => heading(page, /^Nobody wins$|^Victory for|share the victory$/));
  await openTab(page, "Rules");
  await page.getByText("its debt is below 15").waitFor();
});

const CORNERS = [[0.12, 0.15], [0.88, 0.22], [0.88, 0.85], [0.12, 0.78]];

/** The middle of a hex, in a grid of 8 by 5 with those corners. */
function hex(name) {
  const [column, row] = [name.slice(0, 2) - 1, name.slice(2) - 1];
  return [0.12 + (column * 0.76) / 7, 0.15 + (row + (column % 2) / 2) * (0.63 / 4)];
}

const counter = (page, place, name) => page.locator(`[data-stack="${place}"] [data-counter="${name}"]`);

test("a host lays a grid on a picture, and two play two turns by dragging and by tapping", async (visit) => {
  const [red, blue, spectator] = [await visit(), await visit(PHONE), await visit()];
  await beginItem(red, "A board and counters", "Ridge and river");
  await uploadBoard(red, await drawBoard(red, [["Ridge", hex("0303")], ["Ford", hex("0603")]]));
  await heading(red, "A grid of hexes or squares").click();
  await red.getByLabel("Columns").fill("8");
  await red.getByLabel("Rows", { exact: true }).fill("5");
  await press(button(red, /^Save.*The grid/));
  for (const [index, to] of CORNERS.entries()) {
    await drag(red.locator(`[data-corner="${index}"]`), to);
    await red.waitForFunction(([index, x]) => Math.abs(document.querySelector(`#corner-${index} [name=x]`).value - 100 * x) < 0.2, [index, to[0]]);
  }

  await press(link(red, "Seats and counters"));
  
  await red.getByLabel(/^Seats/).fill("Red, Blue");
  await press(button(red, /^Save.*The game and its seats/));
  await heading(red, "Counters").click();
  for (const [index, [label, side, at]] of [["Hussars", "Red", "0202"], ["Jägers", "Blue", "0704"], ["Spy", "Blue", ""]].entries()) {
    const row = red.locator("#form-counters tbody tr").nth(index);
    await row.getByLabel(/Label/).fill(label);
    await row.getByLabel(/Side/).selectOption({ label: side });
    await row.getByLabel(/Figures/).fill("4-3");
    await row.getByLabel(/Second face/).fill("2-3");
    await row.getByLabel(/Starts at/).fill(at);
  }
  await press(button(red, /^Save.*Counters/));
  assert.deepEqual(await faultsOnEveryScreen(red), []);
  await hostIt(red, "Red");
  await invite(red, blue, "Blue");
  await red.reload();

  const tap = async (name) => blue.touchscreen.tap(...(await onScreen(blue, hex(name))));
  await drag(counter(red, "0202", "hussars"), hex("0303"));
  await counter(red, "0303", "hussars").waitFor();
  await counter(blue, "0704", "jagers").tap();
  await tap("0603");
  await counter(blue, "0603", "jagers").waitFor();
  await button(blue, "Spy 4-3").tap();
  await blue.getByRole("figure").getByLabel("Face down").tap();
  await tap("0604");
  await counter(blue, "0604", "spy").waitFor();
  await assertNoSidewaysScroll(blue);
  await press(button(blue, "I am done with this phase"));
  await red.reload();
  await red.locator('[data-stack="0604"]').waitFor();
  assert.doesNotMatch(await red.content(), /Spy/);
  await press(button(red, "I am done with this phase"));

  await drag(counter(red, "0303", "hussars"), hex("0504"));
  await counter(red, "0504", "hussars").waitFor();
  await press(button(red.getByRole("figure"), "Take back"));
  await drag(counter(red, "0303", "hussars"), hex("0503"));
  await counter(red, "0503", "hussars").waitFor();
  await counter(red, "0603", "jagers").click();
  await press(button(red.getByRole("figure"), "Flip"));
  await counter(red, "0603", "jagers").getByText("2-3", { exact: true }).waitFor();
  await press(button(red, "I am done with this phase"));
  await blue.reload();
  await press(button(blue, "I am done with this phase"));
  await red.reload();
  assert.deepEqual(await faultsOnEveryScreen(red), []);

  await spectator.goto(`${new URL(red.url()).pathname}/reports/1`);
  await spectator.locator("svg").getByText("0603", { exact: true }).waitFor();
  assert.equal(await spectator.locator("image").count(), 0);
  await red.goto(`${new URL(red.url()).pathname}/reports/2`);
  assert.match(await red.getByRole("article").innerText(), /Red moves Hussars from 0303 to 0503\./);
});

test("on a small phone, fingers drag a counter, pinch the board and plot a sealed move", async (visit) => {
  const page = await visit({ ...PHONE, viewport: { width: 375, height: 667 } });
  const table = await seatedAt(page, "south", { game: "table", options: { pack: "demo" } });
  await table.advance();
  await page.reload();
  const screen = await page.context().newCDPSession(page);
  /** Each step is where the fingers are. */
  const touch = async (...steps) => {
    for (const [index, fingers] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    }
  };
  const pane = page.locator(".map-window");
  const [x, y] = await onScreen(page, [0.9, 0.75]);
  await touch([[x, y - 20], [x, y + 20]], [[x, y - 30], [x, y + 30]], [[x, y - 40], [x, y + 40]]);
  assert.equal(await pane.evaluate((it) => Math.round(it.scrollWidth / it.clientWidth)), 2);

  await page.evaluate(() => globalThis.scrollTo(0, 0));
  await counter(page, "saltmouth", "levy 3").tap();
  const [board, bar] = [await pane.boundingBox(), await page.locator("#counter-bar").boundingBox()];
  assert.ok(board.y + board.height <= bar.y + 1, "the bar covers the board");
  await button(page.getByRole("figure"), "Cancel").tap();

  const slide = async (name, share) => {
    const [to, { x, y, width }] = [await onScreen(page, share), await counter(page, "saltmouth", name).boundingBox()];
    const from = [x + width / 2, y + width / 2];
    await touch([from], [[from[0] - 20, from[1]]], [to]);
  };
  await slide("levy 3", [0.77, 0.86]);
  await counter(page, "0805", "levy 3").waitFor();

  await table.order("north", "seal all");
  await table.order("north", "file nothing");
  await page.getByLabel(/^Your orders for/).waitFor();
  await slide("levy 2", [0.77, 0.7]);
  await page.locator(".plot").waitFor();
  await counter(page, "saltmouth", "levy 2").waitFor();
  await press(button(page, "Seal the orders"));
  await counter(page, "0804", "levy 2").waitFor();
});
