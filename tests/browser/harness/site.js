// A server and a Chromium for one file of tests, and visitors whose every page is watched for faults.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */
/** @typedef {(options?: BrowserContextOptions) => Promise<Page>} Visit Opens the front page as a new person. */

export const DESKTOP = { viewport: { width: 1360, height: 900 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };

/** @type {WeakMap<BrowserContext, RegExp>} */
const expected = new WeakMap();

/**
 * For a test that makes a request fail, which Chromium reports in the console.
 * @param {Page} page
 * @param {RegExp} error
 */
export function expectError(page, error) {
  expected.set(page.context(), error);
}

/**
 * The headless shell is Chromium without the toolbars, which the whole browser draws anew for each visitor.
 * @param {boolean} whole
 */
function chromiumPath(whole) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = whole ? ["chromium"] : ["chromium-headless-shell", "chromium"];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM || candidates.find(existsSync);
  assert.ok(path, "Install chromium, or set CHROMIUM to the path of a Chrome or Chromium.");
  return path;
}

/**
 * Gives a `test` whose body can visit the site. Call it once, at the top of a file.
 * @param {{ whole?: boolean }} needs Only the whole browser shows notifications.
 * @returns {(name: string, body: (visit: Visit, server: Server) => Promise<void>) => Promise<void>}
 */
export function siteTests({ whole = false } = {}) {
  /** @type {Server} */ let server;
  /** @type {Browser} */ let browser;
  before(async () => {
    server = await startServer();
    browser = await chromium.launch({ executablePath: chromiumPath(whole), args: ["--disable-gpu"] });
  });
  after(async () => {
    await browser?.close();
    await server?.stop();
  });

  return (name, body) =>
    test(name, async (t) => {
      /** @type {string[]} */ const faults = [];
      try {
        await body(async (options = DESKTOP) => {
          const context = await browser.newContext({ baseURL: server.origin, reducedMotion: "reduce", ...options });
          t.after(() => context.close());
          watch(context, server.origin, faults);
          const page = await context.newPage();
          await page.goto("/");
          return page;
        }, server);
      } finally {
        faults.forEach((fault) => t.diagnostic(fault));
      }
      assert.deepEqual(faults, []);
    });
}

/**
 * Chromium reports a breach of the content security policy as a console error.
 * @param {BrowserContext} context
 * @param {string} origin
 * @param {string[]} faults
 */
function watch(context, origin, faults) {
  context.on("weberror", (thrown) => faults.push(`Uncaught: ${thrown.error().stack}`));
  context.on("console", (message) => {
    if (message.type() === "error" && !expected.get(context)?.test(message.text())) faults.push(`Console: ${message.text()} (${message.location().url})`);
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== origin) faults.push(`Request to another host: ${request.url()}`);
  });
}
