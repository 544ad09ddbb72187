import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { describe } from "node:test";
import { setTimeout } from "node:timers/promises";
import { faultsOf, faultsOnEveryScreen } from "./harness/axe.js";
import { button, link, press } from "./harness/player.js";
import { binary } from "./harness/server.js";
import { siteTests } from "./harness/site.js";

const siteTest = siteTests();
const PICTURE = new Blob([await readFile(new URL("../files/board.png", import.meta.url))]);

/** One person's way through the site. Each page on it is examined, and the faults are told together. */
class Tour {
  faults = [];

  constructor(page, server) {
    Object.assign(this, { page, server });
  }

  async look(examine = faultsOf) {
    this.faults.push(...(await examine(this.page)));
  }

  async see(path, examine = faultsOf, status = 200) {
    assert.equal((await this.page.goto(path)).status(), status, path);
    await this.look(examine);
  }

  async press(name) {
    await press(button(this.page, name).first());
    await this.look();
  }

  async api(path, token, body) {
    const response = await fetch(`${this.server.origin}/api${path}`, {
      method: body ? "POST" : "GET",
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    assert.ok(response.ok, await response.clone().text());
    return response.status === 204 ? null : response.json();
  }

  /** Hosts a game, and makes the browser its moderator's. */
  async host(settings) {
    const created = await this.api("/games", null, { title: "The congress", public: true, deadline_seconds: 86400, ...settings });
    await this.page.context().addCookies([{ name: "chancery", value: created.moderator_token, url: this.server.origin }]);
    return { game: `/games/${created.id}`, token: created.moderator_token, invitations: created.invitations };
  }

  /** The moderator takes one seat, and others the rest. Gives each seat's token. */
  async seat({ token, invitations }, own) {
    const tokens = {};
    for (const [seat, code] of Object.entries(invitations)) {
      tokens[seat] = (await this.api(`/invitations/${code}`, seat === own && token, { name: `Envoy of ${seat}` })).token;
    }
    return tokens;
  }

  /** Moves the game on until the moderator's own seat is asked a certain question. */
  async advanceTo({ game, token }, question) {
    for (let view = await this.api(game, token); !view.prompts.some(({ text }) => question.test(text)); ) {
      await this.api(`${game}/advance`, token, {});
      view = await this.api(game, token);
    }
  }

  /** The path of a link in the mail that the server has filed. */
  async mailed(kind) {
    const outbox = join(this.server.data, "outbox");
    for (let tries = 0; tries < 300; tries += 1) {
      const names = (await readdir(outbox).catch(() => [])).filter((name) => name.endsWith(".eml"));
      const mails = await Promise.all(names.map((name) => readFile(join(outbox, name), "utf8")));
      const found = mails.join().replaceAll("=\r\n", "").match(`/mail/${kind}/[\\w.-]+`);
      if (found) return found[0];
      await setTimeout(100);
    }
    assert.fail(`no mail has a link to ${kind}`);
  }
}

const test = (name, body) =>
  siteTest(`no serious fault in ${name}`, async (visit, server) => {
    const tour = new Tour(await visit(), server);
    await body(tour, tour.page);
    assert.deepEqual(tour.faults, []);
  });

describe("axe finds", { concurrency: 3 }, () => {
  siteTest("the faults that are planted in a page", async (visit) => {
    const page = await visit();
    await page.goto("/sign-in");
    await page.evaluate(() => {
      document.body.insertAdjacentHTML("beforeend", '<details><summary>More</summary><button></button></details><p id="dim">Dim words</p>');
      document.getElementById("dim").style.color = "#333";
    });
    const found = (await faultsOnEveryScreen(page)).map((fault) => fault.match(/\(.*?\): [\w-]+/)[0]);
    assert.deepEqual(found, ["(desktop): button-name", "(dark phone): button-name", "(dark phone): color-contrast"]);
  });

  test("Westphalia, from the invitation to the verdict", async (tour, page) => {
    const table = await tour.host({ game: "westphalia", bots: ["austria", "france", "sweden", "dutch"] });
    const { game, token } = table;
    await tour.see(game);
    await tour.see(`${game}/invite`);
    await tour.see(`/invitations/${table.invitations.spain}`);
    const { bavaria } = await tour.seat(table, "spain");
    await tour.api(`${game}/orders`, bavaria, { orders: "offer units 1 bavaria to spain" });
    await tour.api(`${game}/messages`, bavaria, { to: ["spain"], body: "A *word* on [the rules](https://example.org)." });
    const post = new FormData();
    post.set("to", "");
    post.set("file", PICTURE, "board.png");
    await tour.api(`${game}/messages`, bavaria, post);

    await tour.see(game, faultsOnEveryScreen);
    await press(link(page, "Counter").first());
    await tour.look();
    await tour.see(`${game}/letters`, faultsOnEveryScreen);
    for (const rest of ["letters/new", "notes", "standing", "forum"]) await tour.see(`${game}/${rest}`);
    await tour.see(`${game}/desk`, faultsOnEveryScreen);
    await tour.press("Move on…");
    await tour.see("/desk");
    await tour.see("/me");

    await tour.advanceTo(table, /army/);
    await tour.see(game);
    while ((await tour.api(`${game}/advance`, token, {})).status !== "finished");
    await tour.see(game);
    await tour.see(`${game}/reports`);
    await tour.see(`${game}/reports/2`, faultsOnEveryScreen);
  });

  test("Holy Roman Empire", async (tour, page) => {
    const table = await tour.host({ game: "hre", options: { players: 2 } });
    await tour.seat(table, "austria");
    await tour.see(table.game, faultsOnEveryScreen);
    await tour.advanceTo(table, /^What do you bid for/);
    await tour.see(table.game);
    await tour.see(await page.locator('a[href*="/tables/"]').first().getAttribute("href"));
  });

  test("a refereed table", async (tour) => {
    const table = await tour.host({ game: "table", options: { pack: "1812" } });
    await tour.seat(table, Object.keys(table.invitations)[0]);
    await tour.api(`${table.game}/advance`, table.token, {});
    await tour.see(table.game, faultsOnEveryScreen);
    for (const rest of ["rulebook", "desk"]) await tour.see(`${table.game}/${rest}`);
  });

  test("the lobby, a request for a seat, a profile and a league", async (tour, page) => {
    const table = await tour.host({ game: "westphalia", joining: "ask" });
    await tour.api(`${table.game}/join`, null, { name: "Ann", note: "I answer daily." });
    await tour.see(table.game);
    await tour.see("/lobby", faultsOnEveryScreen);
    await tour.see(`${table.game}/join`);
    await tour.seat(table, "spain");
    for (const path of [`${table.game}/players`, `${table.game}/leave`, "/me/profile", "/leagues"]) await tour.see(path);
    const { league } = await tour.api("/leagues", table.token, { game: "hre", options: { players: 2 }, title: "Winter", organiser_name: "Olga" });
    for (const name of ["Ann", "Bo"]) await tour.api(`/leagues/${league.id}/members`, null, { code: league.code, name });
    await tour.api(`/leagues/${league.id}/rounds`, table.token, { round: 1 });
    await tour.see(`/leagues/${league.id}`);
    await tour.api(`${table.game}/abuse`, null, { seat: "france", words: "Insults." });
    await tour.see(execFileSync(binary(), ["operator", "--data", tour.server.data, "--public-url", tour.server.origin], { encoding: "utf8", stdio: "pipe" }).trim());
    assert.equal(await page.locator("#complaints pre").innerText(), "Insults.");
  });

  test("the front page, hosting and the rules", async (tour) => {
    await tour.see("/", faultsOnEveryScreen);
    for (const game of ["hre", "table"]) await tour.see(`/host?game=${game}`);
    for (const path of ["/rules/westphalia", "/docs/packs"]) await tour.see(path);
  });

  test("a player's own pages, the links in mail, and refusals", async (tour, page) => {
    const table = await tour.host({ game: "westphalia" });
    await tour.seat(table, "spain");
    await page.goto("/me/mail");
    await page.locator("[name=email]").fill("envoy@example.org");
    await tour.press("Save");
    await tour.see(await tour.mailed("confirm"));
    await tour.press("Confirm");
    await tour.api(`${table.game}/acts`, table.token, { act: "remind" });
    await tour.see("/sign-in");
    await page.goto("/me");
    await tour.press("Make a personal link");
    await tour.see(await page.getByRole("textbox", { name: "Your personal link" }).inputValue());
    await tour.see(await tour.mailed("unsubscribe"));
    await tour.see("/me/forget");

    // Chromium logs each of these statuses as an error.
    page.context().removeAllListeners("console");
    await tour.see("/games/none", faultsOf, 404);
    await page.goto("/me");
    await page.getByLabel("Your time zone").fill("Atlantis");
    await press(button(page, "Save the zone"));
    await page.getByRole("alert").waitFor();
    await tour.look(faultsOnEveryScreen);

    await page.goto("/me/forget");
    await page.getByRole("checkbox").check();
    await tour.press(/^(Erase|Forget)/);
  });
});
