// The main job in an installed Firefox, which Playwright cannot drive: open files, trace, share, open the link, and reopen.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onPath } from "./browsers.mjs";
import { fail, root } from "./shell.mjs";

const executablePath = process.env.FIREFOX ?? onPath(["firefox", "firefox-esr"]).find(existsSync);
if (!executablePath)
  fail("No Firefox was found. Install one (`apt install firefox-esr`), or set FIREFOX to its path.");
if (!existsSync(join(root, "dist/site"))) await import("./build.mjs");

const { launch } = await import("puppeteer-core");
const { sample } = await import("../tests/support/inputs.mjs");
const { serve } = await import("../tests/support/site.mjs");

// Firefox has WebGL only where it has a display; `xvfb-run` gives it one.
const browser = await launch({
  browser: "firefox",
  executablePath,
  headless: !process.env.DISPLAY,
  extraPrefsFirefox: { "webgl.force-enabled": true },
});
const site = await serve();

async function visit(url) {
  const page = await (await browser.createBrowserContext()).newPage();
  await page.setViewport({ width: 1400, height: 800 });
  await page.goto(url);
  return page;
}

const click = (page, selector) => page.locator(selector).click();
const textOf = async (page, selector) =>
  (await page.waitForSelector(selector)).evaluate(({ textContent }) => textContent);
const traceOf = (page) => textOf(page, ".trace:has(mark)");

try {
  const page = await visit(site.url);
  await (await page.waitForSelector("#open-files")).uploadFile(sample("VIDEO/MAT/WARDEN.BMF"));
  await click(page, ".tile ::-p-text(armour)");
  assert.match(await textOf(page, ".card.missing"), /warden/);
  await (await page.$("#open-files")).uploadFile(sample("VIDEO/TEX/WARDEN.BSL"));
  await page.waitForSelector('canvas.pixels[width="128"]');
  await click(page, "canvas.pixels");
  assert.match(await traceOf(page), /pinned.*slice 1.*steel.*Tint/);

  await click(page, "button::-p-text(Share)");
  await page.waitForSelector(".verdict-line");
  const recipient = await visit(await page.$eval("dialog input[readonly]", ({ value }) => value));
  assert.equal(await traceOf(recipient), await traceOf(page));

  const trace = await traceOf(page);
  await page.waitForSelector(".kept-bar ::-p-text(Kept on this device)");
  await page.reload();
  await click(page, "button::-p-text(Reopen)");
  assert.equal(await traceOf(page), trace);

  const onDisk = await visit(`${pathToFileURL(join(root, "dist/texeltrace.html"))}#sample`);
  assert.match(await textOf(onDisk, "[role=note]"), /Geometry inferred/);
  await click(onDisk, ".entry ::-p-text(beacon.lwo)");
  await onDisk.waitForSelector(".stack");
  await onDisk.waitForSelector('.scene[aria-busy="false"], .solid [role=alert]');
  const refusal = await onDisk.$(".solid [role=alert]");
  if (refusal) {
    assert.match(await textOf(onDisk, ".solid [role=alert]"), /needs WebGL2/);
  } else {
    await click(onDisk, ".solid");
    assert.match(await textOf(onDisk, ".trace:has(.layer)"), /polygon \d+.*Pixel \d+, \d+ of \w+\.TGA/);
  }
  console.log(
    `${await browser.version()}: the main job works, ${refusal ? "but this Firefox has no WebGL2" : "with the 3D view"}.`,
  );
} finally {
  await browser.close();
  site.stop();
}
