// Draws a board, and enters it in the library as a host would.

import { button, link, press } from "./player.js";

/** @import { Locator, Page } from "playwright-core" */
/** @typedef {[number, number]} Share Across and down, from 0 to 1. */

/**
 * A PNG with a named disc at each point.
 * @param {Page} page
 * @param {[string, Share][]} discs
 */
export async function drawBoard(page, discs) {
  const address = await page.evaluate((discs) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1200, height: 800 });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#b9cfa4", font: "20px sans-serif", textAlign: "center" });
    pen.fillRect(0, 0, 1200, 800);
    for (const [name, [x, y]] of discs) {
      pen.fillStyle = "#e6d7a8";
      pen.fill(new globalThis.Path2D(`M${x * 1200 - 60} ${y * 800}a60 60 0 1 0 0-1z`));
      pen.fillStyle = "#444";
      pen.fillText(name, x * 1200, y * 800 + 80);
    }
    return canvas.toDataURL();
  }, discs);
  return { name: "board.png", mimeType: "image/png", buffer: Buffer.from(address.split(",")[1], "base64") };
}

/**
 * @param {Page} page
 * @param {string | RegExp} start
 * @param {string} name
 */
export async function beginItem(page, start, name) {
  await press(link(page.getByRole("contentinfo"), "My library"));
  const list = page.getByLabel("Start from");
  await list.selectOption(await list.locator("option", { hasText: start }).first().getAttribute("value"));
  await page.getByLabel("Its name").fill(name);
  await press(button(page, "Begin"));
}

/**
 * @param {Page} page
 * @param {Awaited<ReturnType<typeof drawBoard>>} picture
 */
export async function uploadBoard(page, picture) {
  await page.getByLabel("Picture", { exact: true }).setInputFiles(picture);
  await press(button(page, "Upload the picture"));
  await page.locator(".map-window image").waitFor();
}

/**
 * Where a point of the board is on the screen, once the board is in sight.
 * @param {Page} page
 * @param {Share} share
 * @returns {Promise<[number, number]>}
 */
export function onScreen(page, share) {
  return page.locator(".map-window > svg").evaluate((svg, [across, down]) => {
    svg.parentElement.scrollIntoView({ block: "nearest" });
    const { width, height } = svg.viewBox.baseVal;
    const { x, y } = new globalThis.DOMPoint(across * width, down * height).matrixTransform(svg.getScreenCTM());
    return [x, y];
  }, share);
}

/**
 * @param {Locator} thing
 * @param {Share} to
 */
export async function drag(thing, to) {
  const [page, end] = [thing.page(), await onScreen(thing.page(), to)];
  const { x, y, width, height } = await thing.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
  await page.mouse.up();
}
