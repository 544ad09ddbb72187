import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { assertNoSidewaysScroll, button, host, link, press } from "./harness/player.js";
import { PHONE, siteTests } from "./harness/site.js";

const test = siteTests();

/** @param {string} name */
const sample = (name) => fileURLToPath(new URL(`../files/${name}`, import.meta.url));

test("a photo shows the right way up, a log downloads, and a file that is too large is not sent", async (visit) => {
  const page = await visit(PHONE);
  await host(page, { seat: "Spain", bots: ["Austria", "Bavaria", "France", "Sweden", "Dutch"] });
  const [words, file] = [page.getByLabel("Your post"), page.getByLabel("A picture or a VASSAL log")];

  await words.fill("The board");
  await file.evaluate((/** @type {HTMLInputElement} */ input) => {
    const chosen = new globalThis.DataTransfer();
    chosen.items.add(new File([new Uint8Array(64 * 1024 * 1024 + 1)], "vast.png"));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await press(button(page, "Post"));
  assert.match(await file.evaluate((/** @type {HTMLInputElement} */ input) => input.validationMessage), /at most 64 MiB/);
  await button(page, "Remove the file").click();
  assert.deepEqual([await file.inputValue(), await words.inputValue()], ["", "The board"]);

  // Chromium does not read a WebP's orientation.
  for (const [name, shown] of Object.entries({ "photo.jpg": [32, 48], "photo.png": [32, 48], "photo.webp": [48, 32] })) {
    await file.setInputFiles(sample(name));
    await press(button(page, "Post"));
    assert.deepEqual([await file.inputValue(), await words.inputValue()], ["", ""]);
    const picture = page.getByRole("img", { name });
    await picture.scrollIntoViewIfNeeded();
    const size = await picture.evaluate(async (/** @type {HTMLImageElement} */ image) => {
      await image.decode();
      return [image.naturalWidth, image.naturalHeight];
    });
    assert.deepEqual(size, shown, name);
  }

  await file.setInputFiles(sample("turn.vlog"));
  await press(button(page, "Post"));
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "turn.vlog").click()]);
  assert.deepEqual([download.suggestedFilename(), await download.failure()], ["turn.vlog", null]);
  await assertNoSidewaysScroll(page);

  await page.getByRole("img", { name: "photo.jpg" }).click();
  await page.waitForURL(/\/file$/);
  assert.equal(await page.evaluate(() => globalThis.origin), "null", "the picture's own page is not sandboxed");
});
