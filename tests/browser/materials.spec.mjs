// Division materials and images, from their chains down to a texel.

import { readFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import {
  button,
  chain,
  colourAt,
  colourCount,
  expect,
  give,
  openFile,
  openSample,
  positionOf,
  remark,
  sceneImage,
  step,
  test,
  tile,
  title,
} from "./kit.mjs";
import { bsl } from "./writers.mjs";

const LIBRARY = sample("VIDEO/MAT/WARDEN.BMF");
const SKIN = sample("VIDEO/TEX/WARDEN.BSL");
const HUD = sample("GAUGE/ADPAL.PCC");
const SLICE_BITS = [12, 8, 20, 16, 28, 24];

/** A texel of the sample's skin, read from the description and not by the core. */
function texel(x, y, slice) {
  const file = readFileSync(SKIN);
  const offset = 24 + file.readUInt32LE(20) + 4 * (y * 128 + x);
  const word = file.readUInt32LE(offset);
  return { offset, word, nibble: (word >>> SLICE_BITS[slice]) & 15 };
}

test("a library lists its materials, and one is drawn through its chain", async ({ page }) => {
  await drop(page, SKIN, LIBRARY);
  await tile(page, "armour").click();
  await expect(chain(page)).toHaveText([
    "WARDEN.BMF",
    "armour",
    "armour_tex",
    "WARDEN.BSL",
    "slice 1",
    "steel",
    "#99B366",
  ]);
  expect(colourCount(await sceneImage(page))).toBeGreaterThan(12);

  const position = await positionOf(page, 70, 90);
  const onScreen = await colourAt(page, position);
  await page.mouse.move(...position);
  const { offset, word, nibble } = texel(70, 90, 1);
  await expect(step(page, "File offset")).toContainText(`(${offset})`);
  await expect(step(page, "Word")).toHaveText(`0x${word.toString(16).toUpperCase().padStart(8, "0")}`);
  await expect(page.locator(".trace mark")).toHaveText(nibble.toString(16).toUpperCase());
  await expect(step(page, "Grey")).toContainText(`(${nibble << 4})`);
  await expect(remark(page, "Tint")).toContainText("× 0.6, 0.7, 0.4");
  await expect(step(page, "Result")).toHaveText(onScreen.join(", "));
  const ramped = (await step(page, "Ramp").textContent()).split(",");
  for (const [at, tint] of [0.6, 0.7, 0.4].entries())
    expect(Math.abs(ramped[at] * tint - onScreen[at])).toBeLessThanOrEqual(1);
});

test("a missing image is named, dropping it mends the chain, and removing it breaks it again", async ({
  page,
}) => {
  await drop(page, LIBRARY);
  await tile(page, "scorch").click();
  await expect(page.locator(".card.missing")).toContainText("scorch");
  await expect(page.locator(".explanation.broken")).toContainText(
    "No file is named scorch.vtx, .tga, .sgi or .bsl",
  );
  const diffuse = (await page.locator(".card.stand-in .name").textContent())
    .match(/\w\w/g)
    .map((pair) => Number.parseInt(pair, 16));
  expect(await colourAt(page, await positionOf(page, 8, 8))).toEqual(diffuse);

  await give(page, { "SCORCJ.BSL": bsl(1, [0]) });
  await expect(title(page)).toHaveText("SCORCJ.BSL");
  await openFile(page, "WARDEN.BMF");
  await tile(page, "scorch").click();
  await expect(page.locator(".explanation.broken")).toContainText("Use SCORCJ.BSL");

  await give(page, { "Scorch.vtx": readFileSync(sample("VIDEO/TEX/HAZARD.VTX")) });
  await expect(chain(page)).toHaveText(["WARDEN.BMF", "scorch", "scorch_tex", "Scorch.vtx"]);
  await expect(page.locator("canvas.pixels")).toHaveAttribute("width", "32");

  await page.locator(".card", { hasText: "Scorch.vtx" }).locator(".face").click();
  await expect(title(page)).toHaveText("Scorch.vtx");
  await button(page, "Remove file").click();
  await expect(title(page)).toContainText("wait for 3 missing maps");
});

test("a BSL shows every slice, and any slice through any ramp", async ({ page }) => {
  await drop(page, SKIN, LIBRARY);
  await openFile(page, "WARDEN.BSL");
  await expect(page.locator(".tile")).toHaveCount(8);
  await expect(tile(page, "slice 2")).toContainText(/crest\.tga\s*crest_tex/);
  await tile(page, "slice 2").click();
  const position = await positionOf(page, 64, 50);
  const grey = texel(64, 50, 2).nibble << 4;
  await page.mouse.move(0, 0);
  expect(await colourAt(page, position)).toEqual([grey, grey, grey]);
  await page.getByLabel("Ramp").selectOption({ label: "arctic (WARDEN.BMF)" });
  await page.mouse.move(...position);
  await expect(remark(page, "Ramp")).toContainText("arctic");
});

test("the old reading is offered only as a labelled diagnostic", async ({ page }) => {
  await give(page, { "ONE.BSL": bsl(1, [0x30201000]) });
  await page.getByLabel("Reading").selectOption("pad-rgb");
  await expect(page.locator(".tools")).toContainText("This reading is wrong");
  expect(await colourAt(page, await positionOf(page, 0, 0))).toEqual([0x10, 0x20, 0x30]);
});

test("a bitmap is traced through its palette, and shown by channel and zoomed", async ({ page }) => {
  await drop(page, HUD);
  await expect(page.locator(".palette span")).toHaveCount(256);
  const position = await positionOf(page, 80, 60);
  const onScreen = await colourAt(page, position);
  await page.mouse.click(...position);
  const index = Number(await step(page, "Index").textContent());
  const palette = readFileSync(HUD).subarray(-256 * 3);
  expect([...palette.subarray(3 * index, 3 * index + 3)]).toEqual(onScreen);
  await expect(step(page, "Palette entry")).toHaveText(onScreen.join(", "));

  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".trace h2")).toContainText("81, 60 (pinned)");
  const { width } = await page.locator("canvas.pixels").boundingBox();
  await page.keyboard.press("+");
  await expect.poll(async () => (await page.locator("canvas.pixels").boundingBox()).width).toBe(2 * width);
  await button(page, "G").click();
  await expect
    .poll(async () => colourAt(page, await positionOf(page, 80, 60)))
    .toEqual(Array(3).fill(onScreen[1]));
});

test("clicking a material's preview traces the texel under the pointer", async ({ page }) => {
  await openSample(page);
  await button(page, "Plane").click();
  await sceneImage(page);
  await page.locator(".solid").click();
  await expect(page.locator(".trace h2")).toContainText(/6[34], 6[34] \(pinned\)/);
});

test("cut, foreign and empty files are explained, and the rest stays open", async ({ page }) => {
  const hud = readFileSync(HUD);
  await give(page, {
    "CUT.PCC": hud.subarray(0, hud.length >> 1),
    "TEXT.BSL": "Hello",
    "EMPTY.BMF": "",
    "GOOD.PCC": hud,
  });
  const expected = {
    "CUT.PCC": /ends inside the pixels, after \d+ of \d+ rows/,
    "TEXT.BSL": /not a BSL: it starts with 48 65/,
    "EMPTY.BMF": /The file is empty/,
  };
  for (const [name, cause] of Object.entries(expected)) {
    await openFile(page, name);
    await expect(page.locator(".finding").first()).toContainText(cause);
  }
  await openFile(page, "GOOD.PCC");
  const whole = await colourAt(page, await positionOf(page, 5, 5));
  await openFile(page, "CUT.PCC");
  await expect(page.locator(".overlay")).toContainText("cut short");
  // Its palette is lost with its end, so the rows that survive are grey.
  expect(new Set(await colourAt(page, await positionOf(page, 5, 5))).size).toBe(1);
  expect(new Set(whole).size).toBeGreaterThan(1);
});
