// A picture's trace adds up, to the pixel on screen.

import { readFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { button, colourAt, expect, give, positionOf, remark, step, test, tile, title } from "./kit.mjs";

test.use({ viewport: { width: 1280, height: 800 } });

const read = (path) => readFileSync(sample(path));
const labels = (page) => page.locator(".trace dt");

/** Opens a material of the sample's library, in which one spelling of a name is replaced. */
async function openMaterial(page, name, rename = (text) => text) {
  const library = Buffer.from(rename(read("VIDEO/MAT/WARDEN.BMF").toString("latin1")), "latin1");
  await give(page, { "WARDEN.BMF": library, "WARDEN.BSL": read("VIDEO/TEX/WARDEN.BSL") });
  await tile(page, name).click();
  await expect(title(page)).toHaveText(name);
}

/** Points at a pixel, and returns its colour on screen. */
async function pointAt(page, x, y) {
  await page.mouse.move(0, 0);
  const position = await positionOf(page, x, y);
  const colour = await colourAt(page, position);
  await page.mouse.move(...position);
  return colour;
}

test("without its ramp, a slice is stretched and tinted, and the rows name their files", async ({ page }) => {
  await openMaterial(page, "armour", (text) => text.replace("steel", "stool"));
  const onScreen = await pointAt(page, 45, 30);
  const rows = ["File offset", "Word", "Nibble", "Grey", "Ramp", "Stretched", "Tint", "Result"];
  await expect(labels(page)).toHaveText(rows);
  await expect(step(page, "Grey")).toHaveText("0x90 (144)");
  await expect(step(page, "Ramp")).toHaveText("not applied");
  await expect(remark(page, "Ramp")).toContainText("steel");
  await expect(step(page, "Stretched")).toHaveText("153, 153, 153");
  await expect(step(page, "Tint")).toHaveText("91.8, 107.1, 61.2");
  await expect(step(page, "Result")).toHaveText(onScreen.join(", "));
  const files = ["WARDEN.BSL", "WARDEN.BMF"];
  await expect(page.locator(".trace .source")).toHaveText(files);
});

test("a ramp with no slice to colour is struck out in the chain", async ({ page }) => {
  await openMaterial(page, "body", (text) => text.replaceAll("warden\0", "wurden\0"));
  await expect(page.locator(".card.idle")).toContainText("ramp not applied");
  await pointAt(page, 5, 5);
  await expect(step(page, "Ramp")).toHaveText("not applied");
});

test("with one channel on show, the result is that grey", async ({ page }) => {
  await openMaterial(page, "armour");
  await button(page, "G").click();
  await expect.poll(() => pointAt(page, 45, 30)).toEqual([121, 121, 121]);
  await expect(step(page, "Green alone")).toHaveText("121, 121, 121");
  await expect(step(page, "Result")).toHaveText("121, 121, 121");
});

test("a gauge's line is traced to its palette entry, by pointer and by keyboard", async ({ page }) => {
  const names = ["WARDEN.GIM", "GAUGE.GAT", "ADPAL.PCC"];
  await give(page, Object.fromEntries(names.map((name) => [name, read(`GAUGE/${name}`)])));
  const [x, y] = await page
    .locator(".gauge g path")
    .first()
    .evaluate((line) => {
      const { left, bottom, width } = line.getBoundingClientRect();
      return [left + width / 2, bottom + 2];
    });
  await page.mouse.click(x, y);
  await expect(page.locator(".trace .source")).toHaveText(names);
  await expect(step(page, "Result")).toHaveText("64, 224, 255");

  await page.goBack();
  await button(page, "Next line").press("Enter");
  await expect(title(page)).toHaveText("legs");
  await expect(step(page, "Result")).toHaveText("64, 224, 255");
});
