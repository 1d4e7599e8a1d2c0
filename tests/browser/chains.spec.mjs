// The broken card of a chain, and the reason for it, are in sight without scrolling.

import { button, expect, give, openFile, openSampleModel, test } from "./kit.mjs";
import { imageLayer, lws, sceneObject, squares } from "./writers.mjs";

test.use({ viewport: { width: 1280, height: 800 } });

async function expectBreakInSight(page) {
  await expect(page.locator(".card.missing").first()).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator(".explanation.broken").first()).toBeInViewport({ ratio: 0.99 });
}

test("the sample's model and gauge show their breaks first", async ({ page }) => {
  await openSampleModel(page);
  await expectBreakInSight(page);
  await openFile(page, "WARDEN.GIM");
  await expectBreakInSight(page);
});

test("long names do not push a model's broken card out of sight", async ({ page }) => {
  const long = "a-name-that-goes-on-".repeat(3);
  const object = squares([{ surface: [imageLayer({ order: 0 })] }], [`Images/${long}.tga`]);
  await give(page, { [`${long}.lwo`]: object });
  await expectBreakInSight(page);
  await page.setViewportSize({ width: 920, height: 800 });
  await expect(page.locator(".card.missing").first()).toBeInViewport({ ratio: 0.99 });
});

test("on a phone, the first break is named above the picture and leads to its card", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await button(page, "Sample").click();
  const notice = button(page, "✕ map missing: scorch");
  await expect(notice).toBeInViewport();
  await notice.click();
  await expectBreakInSight(page);
});

test("the eight cards of a scene's chain have room for their names", async ({ page }) => {
  const object = squares([{ surface: [imageLayer({ order: 0 })] }], ["Images/rusted_metal.tga"]);
  await give(page, { "harbour_at_dusk.lws": lws(sceneObject("harbour_tug.lwo")), "harbour_tug.lwo": object });
  await expectBreakInSight(page);
  const names = page.locator(".chain").first().locator(".name");
  await expect(names).toHaveCount(8);
  const cut = await names.evaluateAll((all) =>
    all.filter((name) => name.scrollWidth > name.clientWidth).map(({ textContent }) => textContent),
  );
  expect(cut).toEqual([]);
});
