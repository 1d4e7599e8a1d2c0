// What browsers lack or ration: secure contexts, history, canvas sizes and the GPU.

import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.mjs";
import { readLink } from "./bundles.mjs";
import {
  button,
  colourAt,
  download,
  expect,
  give,
  goTo,
  linkOf,
  openSample,
  positionOf,
  searchBox,
  test,
  title,
} from "./kit.mjs";
import { bsl, tga } from "./writers.mjs";

test("over plain HTTP, every form of sharing works", async ({ site }) => {
  // Browsers trust 127.0.0.1, so the test's own server is given a name that they do not trust.
  const options = await chromiumOptions();
  const args = [...options.args, "--host-resolver-rules=MAP plain.test 127.0.0.1", "--no-proxy-server"];
  const browser = await chromium.launch({ ...options, args });
  const page = await browser.newPage();
  await page.goto(site.url.replace("127.0.0.1", "plain.test"));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);

  const image = tga(1, [[1, 2, 3]]);
  await give(page, { "a.tga": image });
  await expect(title(page)).toHaveText("a.tga");
  const link = await linkOf(page, "They have the files");
  expect(readLink(link).view.needs[0].hash).toBe(
    createHash("sha256").update(image).digest("hex").slice(0, 16),
  );
  expect((await download(page, button(page, "Save as page"))).name).toBe("a.tga.html");

  await button(page, "Copy link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  await page.keyboard.press("Escape");
  await searchBox(page).press("ControlOrMeta+v");
  await expect(searchBox(page)).toHaveValue(link);
  await browser.close();
});

test("fast navigation stays within Safari's ration of history calls", async ({ page }) => {
  const CALLS_IN_30_SECONDS = 100;
  await openSample(page);
  const calls = await page.evaluateHandle(() => {
    const calls = { count: 0 };
    for (const name of ["pushState", "replaceState"]) {
      const original = history[name].bind(history);
      history[name] = (...args) => {
        calls.count++;
        original(...args);
      };
    }
    return calls;
  });
  for (let round = 0; round < 60; round++) {
    await page.keyboard.press("h");
    await page.keyboard.press("c");
  }
  await expect(title(page)).toHaveText("Contact sheet");
  const { count } = await calls.jsonValue();
  expect(count).toBeGreaterThan(0);
  expect(count).toBeLessThanOrEqual(CALLS_IN_30_SECONDS);
});

test("a picture wider than any canvas is drawn to its last column", async ({ page }) => {
  const width = 70_000;
  const height = 300;
  const words = new Uint32Array(width * height).fill(0x4000);
  for (let y = 0; y < height; y++) words.fill(0xc000, y * width + width / 2, (y + 1) * width);
  const path = test.info().outputPath("WIDE.BSL");
  writeFileSync(path, bsl(width, words));
  await page.locator("#open-files").setInputFiles(path);
  await expect(title(page)).toHaveText("WIDE.BSL");
  await goTo(page, { address: { path: "WIDE.BSL", part: "slice:0" } });
  const box = await page.locator(".flat .content").boundingBox();
  const colourAcross = (share) => colourAt(page, [box.x + share * box.width, box.y + box.height / 2]);
  await expect.poll(() => colourAcross(0.01)).toEqual([0x40, 0x40, 0x40]);
  expect(await colourAcross(0.995)).toEqual([0xc0, 0xc0, 0xc0]);
});

test("the flat view and thumbnails are painted again after a reset of the GPU", async ({ page }) => {
  await openSample(page);
  await expect(page.locator('.card canvas[width="40"]').first()).toBeVisible();
  const position = await positionOf(page, 10, 10);
  const before = await colourAt(page, position);
  // A browser clears each 2D canvas whose context it restores, and then sends this event.
  const survives = (canvas) => {
    const picture = canvas.toDataURL();
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
    return canvas.toDataURL() === picture;
  };
  expect(await page.locator("canvas.pixels").evaluate(survives)).toBe(true);
  expect(await page.locator('.card canvas[width="40"]').first().evaluate(survives)).toBe(true);
  expect(await colourAt(page, position)).toEqual(before);
});
