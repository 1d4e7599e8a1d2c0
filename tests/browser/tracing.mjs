// Clicking a model, and reading its trace and its picture.

import { runInShell } from "../support/inputs.mjs";
import { button, drawn, expect, sceneImage, step } from "./kit.mjs";

export const pointTrace = (page) => page.getByRole("region", { name: "Point trace" });

export const levelsAt = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)];

export const middleOf = (image) => levelsAt(image, image.width >> 1, image.height >> 1);

/** The most that two colours differ in any of their parts. */
export const gapBetween = (levels, others) =>
  Math.max(...levels.map((level, at) => Math.abs(level - others[at])));

/** Clicks a pixel of the 3D view, and waits for that click's trace. */
export async function clickPixel(page, x, y) {
  await drawn(page);
  const clear = page.getByLabel("Clear the trace");
  if (await clear.isVisible()) await clear.click();
  await page.locator(".solid").click({ position: { x: x + 0.5, y: y + 0.5 } });
  await expect(pointTrace(page)).toHaveAttribute("aria-busy", "false");
}

export const tracedColour = async (page) =>
  (await step(page, "On screen").textContent()).split(", ").map(Number);

/** The most that the trace of a pixel differs from what WebGL drew there, in levels of 255. */
export async function gapAt(page, x, y) {
  await clickPixel(page, x, y);
  const traced = await tracedColour(page);
  const shown = levelsAt(await sceneImage(page), x, y);
  return gapBetween(traced, shown);
}

/** Copies the traced point as a command and runs that in `folder`. The page needs the clipboard's permissions. */
export async function runCopiedProbe(page, folder) {
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Copy as a probe command").click();
  await expect.poll(copied).not.toBe("");
  const command = await copied();
  return { command, printed: JSON.parse(runInShell(`${command} --json`, folder)) };
}

/** The pixels of the 3D view, as `[x, y]`, that pass a test of their own colour and the backdrop's. */
export async function pixelsThat(page, passes) {
  const image = await sceneImage(page);
  const all = Array.from({ length: image.width * image.height }, (_, at) => [
    at % image.width,
    Math.floor(at / image.width),
  ]);
  return all.filter(([x, y]) => passes(levelsAt(image, x, y), levelsAt(image, 0, 0)));
}

/** Whether a colour is the magenta that marks a missing image, in any light. */
export const isStripe = ([red, green, blue]) =>
  red > 110 && blue > 90 && green < 0.15 * red && blue > 0.8 * red && blue < 0.9 * red;

export const coveredPixels = (page) =>
  pixelsThat(page, (levels, backdrop) => String(levels) !== String(backdrop));

export const coveredArea = async (page) => (await coveredPixels(page)).length;

export const pictureOf = async (page) => (await sceneImage(page)).data.toString("base64");

/** Does something, and waits until the 3D view has changed. */
export async function redrawnBy(page, action) {
  const before = await pictureOf(page);
  await action();
  await expect.poll(async () => (await pictureOf(page)) !== before).toBe(true);
}

export const openMenu = (page, name) => page.locator(".menu > button", { hasText: name }).click();
