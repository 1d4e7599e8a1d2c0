// What every browser test starts from: a served site, a page that may raise no error, and ways to read the screen.

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";
import { withoutCorpora } from "../support/inputs.mjs";
import { serve } from "../support/site.mjs";

export { expect };

const GRAVE_MESSAGE = /Content Security Policy|panicked|GL_INVALID/;

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.stop();
  },
  page: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (GRAVE_MESSAGE.test(message.text())) errors.push(message.text());
    });
    await page.goto(site.url);
    await use(page);
    expect(errors).toEqual([]);
  },
  /** Opens a URL in a profile that has seen nothing. */
  stranger: async ({ browser }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (url, prepare) => {
      contexts.push(await browser.newContext());
      const page = await contexts.at(-1).newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      await prepare?.(page);
      await page.goto(url);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },
});

/** Skips a test of the corpora, or a group of them, where they are not at hand. */
export const needCorpora = () => test.skip(Boolean(withoutCorpora), withoutCorpora || "");

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const row = (page, name) => page.locator(".sidebar .entry", { hasText: name });
export const tile = (page, name) =>
  page.locator(".tile", { has: page.locator(".name").getByText(name, { exact: true }) });
export const searchBox = (page) => page.getByLabel("Search", { exact: true });
export const fileCount = (page) => page.locator(".foot .grow");
export const noteOnScreen = (page) => page.locator(".details .users-note");
export const title = (page) => page.locator("main h1");
export const chain = (page) => page.locator(".chain").first().locator(".name");

const traceRow = (page, label) =>
  page.locator(".trace dl > div", { has: page.getByText(label, { exact: true }) });
export const step = (page, label) => traceRow(page, label).locator("dd .grow");
export const remark = (page, label) => traceRow(page, label).locator(".remark");

export const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Picks files that exist only in memory, given by name. */
export const give = (page, files) =>
  page.locator("#open-files").setInputFiles(
    Object.entries(files).map(([name, bytes]) => ({
      name,
      mimeType: name.endsWith(".html") ? "text/html" : "application/octet-stream",
      buffer: Buffer.from(bytes),
    })),
  );

const isPainter = (worker) => worker.url().endsWith("painter.js");

/** The worker that draws. */
export const painterOf = (page) => page.workers().find(isPainter);

/** Ends the worker that owns the wasm. */
export async function killWorker(page) {
  const worker = page.workers().find((worker) => !isPainter(worker));
  const closed = worker.waitForEvent("close");
  await worker.evaluate(() => void setTimeout(() => self.close()));
  await closed;
}

/** Does something during which no call reaches a worker. They all do afterwards, in order. */
export async function whileWorkerIsBusy(page, action) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (...args) {
      held.push(() => post.apply(this, args));
    };
    globalThis.releaseCalls = () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  await action();
  await page.evaluate(() => releaseCalls());
}

/** Makes a link in the Share dialog, which stays open. */
export async function linkOf(page, form, url) {
  await button(page, "Share").click();
  if (form) await page.getByLabel(form).check();
  if (url) await page.getByLabel("Address of the file or zip").fill(url);
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#v=1/);
  return page.getByLabel("Link", { exact: true }).inputValue();
}

/** Opens the sample, which starts at its model. */
export async function openSampleModel(page) {
  await button(page, "Sample").click();
  await expect(title(page)).toHaveText("WARDEN.BGF");
}

/** Opens the sample, and goes on to a pixel of its model's skin. */
export async function openSample(page) {
  await openSampleModel(page);
  await goTo(page, {
    address: { path: "VIDEO/GEO/WARDEN.BGF", part: "reference:warden:body" },
    pixel: [45, 30],
  });
  await expect(title(page)).toHaveText("warden:body");
}

/** Opens a file from the list, and waits until its view has replaced the last. */
export async function openFile(page, name) {
  await row(page, name).click();
  await expect(title(page)).toHaveText(name);
}

/** Finds something by search, and opens the first match. */
export async function openByName(page, name) {
  await searchBox(page).fill(name);
  await row(page, name).first().click();
  await expect(title(page)).toHaveText(name);
}

/** Shows a view as Back would, which reaches an exact path or camera. */
export const goTo = (page, view) =>
  page.evaluate((state) => dispatchEvent(new PopStateEvent("popstate", { state })), view);

/** Makes the 3D view a square, whatever room the rest of the page leaves it. */
export async function resizeScene(page, side) {
  const size = { flex: "none", width: `${side}px`, height: `${side}px` };
  await page.locator(".solid").evaluate(({ style }, size) => void Object.assign(style, size), size);
  await expect(page.locator("canvas.scene")).toHaveAttribute("height", String(side));
}

/** Where on screen the middle of a picture's pixel is. */
export async function positionOf(page, x, y) {
  const canvas = page.locator("canvas.pixels");
  const box = await canvas.boundingBox();
  const width = await canvas.evaluate(({ width }) => width);
  return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.width) / width];
}

/** The colour that is really on screen at a position. */
export async function colourAt(page, [x, y]) {
  const shot = await page.screenshot({ clip: { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 } });
  return [...PNG.sync.read(shot).data.subarray(0, 3)];
}

export const drawn = (page) => expect(page.locator("canvas.scene")).toHaveAttribute("aria-busy", "false");

/** The pixels of a canvas, from its `toDataURL()`. */
export const imageAt = (url) => PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));

export const canvasImage = async (canvas) => imageAt(await canvas.evaluate((canvas) => canvas.toDataURL()));

/** The 3D view's pixels, once it is drawn. */
export async function sceneImage(page) {
  await drawn(page);
  return canvasImage(page.locator("canvas.scene"));
}

export const colourCount = ({ data }) =>
  new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size;

/** Clicks something, and returns the name and bytes of what it downloads. */
export async function download(page, control) {
  const [saved] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: saved.suggestedFilename(), bytes: readFileSync(await saved.path()) };
}

/** A list that grows by the name of each download from now on. */
export function watchDownloads(page) {
  const names = [];
  page.on("download", (saved) => names.push(saved.suggestedFilename()));
  return names;
}

export async function exported(page, what) {
  await button(page, "Export").click();
  return download(page, button(page, what));
}

export const reportOf = async (page) => JSON.parse((await exported(page, "Report as JSON")).bytes);
