// Notices cover nothing, say what is broken, and leave once they no longer hold.

import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { button, expect, test, title } from "./kit.mjs";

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
