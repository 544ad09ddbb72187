// Only the browser's talk with its push service is stood in for. The server is told of a mock on loopback.

import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { seatedAt } from "./harness/games.js";
import { button } from "./harness/player.js";
import { siteTests } from "./harness/site.js";

const mock = createServer((_, response) => response.writeHead(201).end()).listen(0, "127.0.0.1");
await once(mock, "listening");
after(() => mock.close());
process.env.CHANCERY_PUSH_HOSTS = `127.0.0.1:${mock.address().port}`;
const test = siteTests({ whole: true });

async function atMyGames(page) {
  await seatedAt(page, "spain", { game: "westphalia" });
  await page.goto("/me");
}

test("a browser subscribes, and its worker shows what is pushed", async (visit, server) => {
  const page = await visit({ permissions: ["notifications"] });
  const keys = { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
  await page.addInitScript((subscription) => {
    globalThis.PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
  }, { endpoint: `http://${process.env.CHANCERY_PUSH_HOSTS}/browser`, keys });
  await atMyGames(page);
  await button(page, "Notify me in this browser").click();
  await page.getByText("They are on in 1 browser.").waitFor();

  const devtools = await page.context().newCDPSession(page);
  const [[{ registrations }]] = await Promise.all([once(devtools, "ServiceWorker.workerRegistrationUpdated"), devtools.send("ServiceWorker.enable")]);
  const push = { title: "The congress", body: "Your turn.", url: "/me", tag: "game" };
  await devtools.send("ServiceWorker.deliverPushMessage", { origin: server.origin, registrationId: registrations[0].registrationId, data: JSON.stringify(push) });
  const shown = await page.evaluate(async () => {
    const [registration] = await navigator.serviceWorker.getRegistrations();
    for (let tries = 0; tries < 300; tries += 1) {
      const [first] = await registration.getNotifications();
      if (first) return { title: first.title, body: first.body, url: first.data, tag: first.tag };
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  });
  assert.deepEqual(shown, push);
});

test("a browser that refuses notifications is told how to allow them", async (visit) => {
  const page = await visit({ permissions: [] });
  await atMyGames(page);
  await button(page, "Notify me in this browser").click();
  assert.match(await page.locator("#toast").filter({ hasText: /./ }).innerText(), /Allow them in its settings/);
});
