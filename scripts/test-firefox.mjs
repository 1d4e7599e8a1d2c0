// The main job in an installed Firefox, which Playwright cannot drive: open files, trace, share and open
// the link, reopen, draw a model and a scene, and keep a note.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onPath } from "./browsers.mjs";
import { fail, root } from "./shell.mjs";

/** In milliseconds. WebGL in software compiles slowly. */
const PATIENCE = 90_000;
/** More than a backdrop, a flat fill and its edges would give. */
const MANY_COLOURS = 200;

const executablePath = process.env.FIREFOX ?? onPath(["firefox", "firefox-esr"]).find(existsSync);
if (!executablePath)
  fail("No Firefox was found. Install one (`apt install firefox-esr`), or set FIREFOX to its path.");
if (!existsSync(join(root, "dist/site"))) await import("./build.mjs");

const { launch } = await import("puppeteer-core");
const { PNG } = await import("pngjs");
const { sample } = await import("../tests/support/inputs.mjs");
const { serve } = await import("../tests/support/site.mjs");

// On Linux, Firefox has WebGL only where it has a display; `xvfb-run` gives it one.
const browser = await launch({
  browser: "firefox",
  executablePath,
  headless: !process.env.DISPLAY,
  extraPrefsFirefox: { "webgl.force-enabled": true },
});
const site = await serve();
const errors = [];

async function visit(url) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport({ width: 1400, height: 800 });
  await page.goto(url);
  return page;
}

const click = (page, selector) => page.locator(selector).click();

async function textOf(page, selector) {
  const element = await page.waitForSelector(selector);
  return element.evaluate(({ textContent }) => textContent);
}

async function give(page, path) {
  const input = await page.waitForSelector("#open-files");
  await input.uploadFile(sample(path));
}

/** Without the button that leads to it, which is there until the browser has said that it is in sight. */
async function traceOf(page) {
  const trace = await page.waitForSelector(".trace:has(mark)");
  return trace.evaluate(({ textContent, children }) => {
    const peek = [...children].find((child) => child.matches(".peek"));
    return textContent.replace(peek?.textContent ?? "", "");
  });
}

async function choose(page, name) {
  await click(page, `.sidebar .entry ::-p-text(${name})`);
  await page.waitForSelector(`main h1::-p-text(${name})`);
}

/** The 3D view's pixels, once the GPU has drawn them. */
async function pictureOf(page) {
  await page.waitForSelector('canvas.scene[aria-busy="false"], .solid [role=alert]');
  const refusal = await page.$(".solid [role=alert]");
  assert.equal(await refusal?.evaluate(({ textContent }) => textContent), undefined);
  const url = await page.$eval("canvas.scene", (canvas) => canvas.toDataURL());
  const { data } = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  const colours = new Set(new Uint32Array(Uint8Array.from(data).buffer));
  assert.ok(colours.size > MANY_COLOURS, `The 3D view has only ${colours.size} colours.`);
  return url;
}

async function traceShareAndReopen() {
  const page = await visit(site.url);
  await give(page, "VIDEO/MAT/WARDEN.BMF");
  await click(page, ".tile ::-p-text(armour)");
  assert.match(await textOf(page, ".card.missing"), /warden/);
  await give(page, "VIDEO/TEX/WARDEN.BSL");
  await page.waitForSelector('canvas.pixels[width="128"]');
  await click(page, "canvas.pixels");
  assert.match(await traceOf(page), /pinned.*slice 1.*steel.*Tint/);

  await click(page, "button::-p-text(Share)");
  await page.waitForSelector(".verdict-line");
  const recipient = await visit(await page.$eval("dialog input[readonly]", ({ value }) => value));
  assert.equal(await traceOf(recipient), await traceOf(page));
  await recipient.close();

  const trace = await traceOf(page);
  await page.waitForSelector(".kept-bar ::-p-text(Kept on this device)");
  await page.reload();
  await click(page, "button::-p-text(Reopen)");
  assert.equal(await traceOf(page), trace);
  await page.close();
}

async function drawModels(page) {
  assert.match(await textOf(page, "[role=note]"), /Geometry inferred/);
  await pictureOf(page);
  await choose(page, "beacon.lwo");
  await pictureOf(page);
  await click(page, ".solid");
  assert.match(await textOf(page, ".trace:has(.layer)"), /Polygon\d+.*Pixel \d+, \d+ of \w+\.TGA/);
}

async function playScene(page) {
  await choose(page, "orrery.lws");
  const first = await pictureOf(page);
  await click(page, "::-p-aria(Play)");
  const hasMoved = (first) => document.querySelector("canvas.scene").toDataURL() !== first;
  await page.waitForFunction(hasMoved, { polling: 500 }, first);
  await click(page, "::-p-aria(Pause)");
  await pictureOf(page);
}

async function keepNote(page) {
  await choose(page, "ADPAL.PCC");
  await page.keyboard.press("m");
  await page.waitForSelector("textarea:focus");
  await page.keyboard.type("On the second disc?");
  await click(page, "button::-p-text(To ask about)");
  await choose(page, "GAUGE.GAT");
  await choose(page, "ADPAL.PCC");
  assert.equal(await textOf(page, ".details .users-note"), "On the second disc?");
}

try {
  await traceShareAndReopen();
  for (const url of [site.url, pathToFileURL(join(root, "dist/texeltrace.html"))]) {
    const page = await visit(`${url}#sample`);
    for (const step of [drawModels, playScene, keepNote]) await step(page);
    await page.close();
  }
  assert.deepEqual(errors, []);
  console.log(
    `${await browser.version()}: traces, links, models, scenes and notes work, hosted and from disk.`,
  );
} finally {
  await browser.close();
  site.stop();
}
