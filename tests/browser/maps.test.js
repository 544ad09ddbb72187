import assert from "node:assert/strict";
import { seatedAt } from "./harness/games.js";
import { siteTests } from "./harness/site.js";

const test = siteTests();

for (const game of ["westphalia", "hre"]) {
  test(`the page's map of ${game}, drawn over its base, looks just as the map's own file does`, async (visit) => {
    const page = await visit();
    const { path } = await seatedAt(page, "spain", { game });
    await page.goto(`${path}/reports/1`, { waitUntil: "networkidle" });
    const map = page.locator(".map-window");
    const linked = await map.screenshot();

    const whole = await (await page.request.get(`${path}/map.svg`)).text();
    await map.evaluate((pane, svg) => (pane.innerHTML = svg), whole);
    assert.ok(linked.equals(await map.screenshot()));
  });
}
