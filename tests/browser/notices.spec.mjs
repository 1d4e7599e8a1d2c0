// Notices cover nothing, say what is broken, and leave once they no longer hold.

import { readFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { button, expect, give, openFile, test, title } from "./kit.mjs";
import { colourTable, tga } from "./writers.mjs";

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 390, height: 800 },
]) {
  test(`at ${viewport.width} px, notices neither cover the view nor move its title`, async ({ page }) => {
    await drop(page, sample());
    await expect(title(page)).toContainText("resolve");
    await page.setViewportSize(viewport);
    const before = await title(page).boundingBox();
    for (const version of [2, 3, 4]) await page.evaluate((hash) => location.assign(hash), `#v=${version}`);
    await expect(page.getByRole("alert").first()).toContainText("version 4");
    await expect(button(page, "Dismiss").first()).toBeInViewport({ ratio: 1 });

    const notices = await page.getByRole("region", { name: "Messages" }).boundingBox();
    expect(overlap(notices, await page.locator("main").boundingBox())).toBe(false);
    expect(await title(page).boundingBox()).toEqual(before);
  });
}

test("adding damaged files says which they are, until they are gone", async ({ page }) => {
  await drop(page, sample("VIDEO/MAT/WARDEN.BMF"));
  await expect(title(page)).toHaveText("WARDEN.BMF");
  const cut = (path) => readFileSync(sample(path)).subarray(0, 40);
  await give(page, {
    "WARDEN.BSL": cut("VIDEO/TEX/WARDEN.BSL"),
    "HAZARD.VTX": cut("VIDEO/TEX/HAZARD.VTX"),
    "sound.tga": tga(1, [[0, 0, 0]]),
  });
  const alert = page.getByRole("alert");
  await expect(alert).toContainText("Added 3 files. 2 are damaged or unreadable: WARDEN.BSL, HAZARD.VTX.");
  await button(page, "Show the first").click();
  await expect(title(page)).toHaveText("WARDEN.BSL");
  await expect(alert).toHaveCount(0);

  await give(page, { "A.GAT": colourTable("red"), "CUT.PCC": cut("GAUGE/ADPAL.PCC") });
  await expect(alert).toContainText("1 is damaged or unreadable: CUT.PCC.");
  await openFile(page, "CUT.PCC");
  await button(page, "Remove file").click();
  await expect(alert).toHaveCount(0);
});
