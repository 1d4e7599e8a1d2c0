// Selecting bytes, reading them as values, and the room that the pane has.

import { readFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { expectAccessible } from "./accessibility.mjs";
import { button, expect, give, linkOf, numbered, test, title } from "./kit.mjs";
import { chunk, f4 } from "./writers.mjs";

test.use({ viewport: { width: 1280, height: 800 } });

const FLOATS = numbered(20, (at) => at + 0.5);
/** A library of one block that is not described, whose header is 3 bytes. */
const LIBRARY = Buffer.concat([
  Buffer.from("DIV-BIZ2"),
  Buffer.of(0x46, 0, 80),
  Buffer.from(Float32Array.from(FLOATS).buffer),
]);

const byte = (page, offset) => page.locator(`.digits [data-offset="${offset}"]`);
const field = (page, name) => page.locator(".field", { hasText: name }).first();
const selection = (page) => page.locator(".readings p .mono");

async function openBytes(page, name, bytes) {
  await give(page, { [name]: bytes });
  await expect(title(page)).toHaveText(name);
  await button(page, "Bytes").click();
}

test("Shift extends what is marked now, not an older click", async ({ page }) => {
  await openBytes(page, "A.BMF", LIBRARY);
  await byte(page, 70).click();
  await field(page, "tag and length").click();
  await byte(page, 20).click({ modifiers: ["Shift"] });
  await expect(selection(page)).toHaveText("0x8 (8), 13 bytes");

  await field(page, "tag and length").click();
  await byte(page, 2).click({ modifiers: ["Shift"] });
  await expect(selection(page)).toHaveText("0x2 (2), 9 bytes");

  await field(page, "tag and length").click();
  await page.locator(".hex").press("Shift+ArrowRight");
  await expect(selection(page)).toHaveText("0x8 (8), 4 bytes");
});

test("a block is read from after its header, to its last value", async ({ page }) => {
  await openBytes(page, "A.BMF", LIBRARY);
  await field(page, "block 0x0046").click();
  await expect(page.locator(".place")).toHaveText("0x8 (8), 83 bytes skipping 3 of header");
  await expect(page.locator(".values span")).toHaveText(FLOATS.map(String));
  await expect(page.locator(".values span").last()).toBeInViewport();
  await expectAccessible(page);
});

test("a block of blocks is not taken for floats", async ({ page }) => {
  await openBytes(page, "WARDEN.BMF", readFileSync(sample("VIDEO/MAT/WARDEN.BMF")));
  await field(page, "steel").click();
  await expect(page.locator(".readings")).toContainText("48 values");
  await field(page, "RAMP_DATA").click();
  await expect(page.getByRole("combobox", { name: "Type" })).toHaveValue("f32");
});

test("Back and a link find the bytes where they were scrolled to, away from the mark", async ({
  page,
  stranger,
}) => {
  await openBytes(page, "A.BMF", Buffer.concat([LIBRARY, Buffer.alloc(8000)]));
  const scrollTo = (top) => page.locator(".hex").evaluate((view, top) => view.scrollTo(0, top), top);
  await scrollTo(5000);
  await byte(page, 4040).click();
  for (const [top, inSight] of [
    [0, 0],
    [8000, 6440],
  ]) {
    await scrollTo(top);
    await button(page, "Overview").click();
    await expect(page.locator(".bytes")).toHaveCount(0);
    await page.goBack();
    await expect(selection(page)).toHaveText("0xFC8 (4,040), 1 byte");
    await expect(byte(page, inSight)).toBeInViewport();
  }
  const recipient = await stranger(await linkOf(page));
  await expect(byte(recipient, 6440)).toBeInViewport();

  await page.keyboard.press("Escape");
  await page.getByRole("tree", { name: "Fields" }).press("Home");
  await expect(byte(page, 0)).toBeInViewport();
});

test("a chunk is read in its file's own byte order", async ({ page }) => {
  await openBytes(page, "a.lwo", chunk("FORM", "LWO2", chunk("PNTS", f4(1, 2, 3))));
  await field(page, "PNTS").click();
  await expect(page.locator(".readings dl > div", { hasText: "f32" })).toContainText("1, 2, 3");
});

test("the pane is as wide as the window, and its edge moves by pointer and by key", async ({ page }) => {
  await openBytes(page, "A.BMF", LIBRARY);
  const box = () => page.locator(".bytes").boundingBox();
  const { width, y } = await box();
  expect(width).toBe(1280);
  await page.mouse.move(640, y);
  await page.mouse.down();
  await page.mouse.move(640, 320);
  await page.mouse.up();
  await expect.poll(async () => (await box()).height).toBe(480);
  await page.getByLabel("Height of the bytes").press("ArrowDown");
  await expect.poll(async () => (await box()).height).toBe(440);
});

test("at any width, a line of hex is whole", async ({ page }) => {
  await openBytes(page, "A.BMF", LIBRARY);
  const excess = () => page.locator(".hex").evaluate((view) => view.scrollWidth - view.clientWidth);
  for (const width of [1280, 1000, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await expect(page.locator(".line").first().locator(".digits span")).toHaveCount(width > 1000 ? 16 : 8);
    await expect.poll(excess).toBe(0);
  }
  await field(page, "block 0x0046").click();
  await button(page, "Values").click();
  await expect(page.locator(".values span").first()).toHaveText("0.5");
});
