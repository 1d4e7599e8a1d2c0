// How tiles, cards and counts are worded and drawn.

import { readFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import {
  button,
  colourAt,
  expect,
  give,
  openFile,
  openSample,
  openSampleModel,
  test,
  tile,
  title,
} from "./kit.mjs";
import { tga } from "./writers.mjs";

test("“Used by” names a model before the material that it asks for", async ({ page }) => {
  await openSampleModel(page);
  await openFile(page, "WARDEN.BSL");
  await tile(page, "slice 2").click();
  await expect(page.locator(".user .name").last()).toHaveText("WARDEN.BGF warden:crest");
});

test("a tile keeps the extension of a long name in sight", async ({ page }) => {
  const name = "BLACKHAWK_PRIME_COCKPIT.GIM";
  await give(page, {
    "A.MOD": `[model]\ngauge=${name}\n`,
    [name]: readFileSync(sample("GAUGE/WARDEN.GIM")),
  });
  const label = tile(page, name).locator(".name");
  await expect(label).toHaveText(name);
  expect(await label.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

test("a white tile has an edge in the light theme", async ({ page }) => {
  await give(page, { "white.tga": tga(1, [[255, 255, 255]]) });
  await button(page, "Contact sheet").click();
  const picture = tile(page, "white.tga").locator("canvas");
  await expect(picture).toHaveAttribute("width", "1");
  const { x, y } = await picture.boundingBox();
  expect(await colourAt(page, [x + 2, y + 30])).toEqual([255, 255, 255]);
  // A centred tile starts within a pixel, and its edge snaps to a whole one.
  expect(Math.max(...(await colourAt(page, [Math.round(x) - 1, y + 30])))).toBeLessThan(220);
});

test("one of a kind is counted in the singular", async ({ page }) => {
  await drop(page, sample("GAUGE"));
  await expect(page.locator(".counts button")).toHaveText(["1 Image", "1 Gauge", "1 Colour table"]);
});

test("a slice is not called a slice twice", async ({ page }) => {
  await openSample(page);
  const card = page.locator(".card .face", { hasText: "slice 0" });
  await expect(card).toHaveText("slice 0");
  await card.click();
  await expect(title(page)).toHaveText("slice 0");
  await expect(page.locator(".titlebar .note")).toHaveText("in VIDEO/TEX/WARDEN.BSL");
});
