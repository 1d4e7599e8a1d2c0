// What a user of the page waits for: the download, and each action on a very large archive.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.mjs";
import { root } from "../../scripts/shell.mjs";
import { sample, zipOf } from "../support/inputs.mjs";
import { drop, serve } from "../support/site.mjs";
import { archive, truth } from "./archive.mjs";
import { count, milliseconds, sum, times } from "./rows.mjs";
import { cached } from "./subjects.mjs";
import { OVERVIEW, settled, timed, visit } from "./visits.mjs";

const PEER_KB = 283;
const GOAL_KB = 500;
/** For what the last action set off to end, so that it is not counted with the next. */
const SETTLING_MS = 500;
const IS_DRAWN = 'canvas.scene[aria-busy="false"]';

/** The file of the site that a request asks for. */
function fileAskedFor(request, site) {
  const [, target] = request.split(" ");
  const path = new URL(target, site.url).href.slice(site.url.length);
  return join(root, "dist/site", path || "index.html");
}

const gzippedSize = (file) => gzipSync(readFileSync(file), { level: 9 }).length;

async function downloaded(browser, site, work, open) {
  site.requests.length = 0;
  const page = await visit(browser, site.url);
  await open(page);
  await page.locator(IS_DRAWN).waitFor();
  const files = new Set(site.requests.map((request) => fileAskedFor(request, site)));
  await page.context().close();
  const kilobytes = sum([...files], gzippedSize) / 1000;
  return {
    work,
    ours: `${kilobytes.toFixed(0)} KB`,
    peer: "Online3DViewer's engine (quoted)",
    theirs: `${PEER_KB} KB`,
    ratio: times(kilobytes / PEER_KB),
    target: `at most ${GOAL_KB} KB`,
    met: kilobytes <= GOAL_KB,
  };
}

const waited = (work, seconds, most = 100) => ({
  work,
  ours: milliseconds(seconds),
  peer: "",
  theirs: "",
  ratio: "",
  target: `${most} ms`,
  met: seconds * 1000 <= most,
});

/** The list is left at its top again. */
async function lastRowOf(page) {
  const scrollTo = async (share) => {
    await page
      .locator(".sidebar .entries")
      .evaluate((list, share) => list.scrollTo(0, list.scrollHeight * share), share);
    await page.waitForTimeout(SETTLING_MS);
  };
  await scrollTo(1);
  const text = await page.locator(".sidebar .entry").last().textContent();
  await scrollTo(0);
  return text;
}

async function largeArchive(browser, site) {
  const page = await settled(browser, site);
  const rows = [];
  const measure = async (work, event, act, goal) => {
    await page.waitForTimeout(SETTLING_MS);
    rows.push(waited(`45,000 files: ${work}`, await timed(page, event, act, goal)));
  };
  const entry = (name) => page.locator(".sidebar .entry", { hasText: name }).first();
  const search = page.locator("#search");
  const firstPaint = await page.evaluate(
    () => performance.getEntriesByName("first-contentful-paint")[0].startTime,
  );
  rows.push(waited("First paint, in a new browser profile", firstPaint / 1000));
  await page.evaluate(() => {
    window.tasks = [];
    new PerformanceObserver((list) =>
      window.tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" });
  });
  await measure("progress shows after the drop", "drop", () => drop(page, archive(10)), {
    selector: "progress",
  });
  await page.locator(OVERVIEW.selector).first().waitFor({ timeout: 300_000 });

  const late = Object.keys(truth(10).missingMaps)
    .slice(0, 2)
    .map((name) => `${name}.vtx`);
  const lateFolder = cached("late-maps", (folder) => {
    for (const name of late) copyFileSync(sample("VIDEO/TEX/HAZARD.VTX"), join(folder, name));
  });
  const recounted = { selector: ".overview h2", text: `${count(truth(10).files + 1)} files` };
  const whole = await timed(page, "drop", () => drop(page, join(lateFolder, late[0])), recounted);
  const work = `progress shows after dropping one more (the new overview takes ${milliseconds(whole)})`;
  await measure(work, "drop", () => drop(page, join(lateFolder, late[1])), { selector: "progress" });
  await page.locator("progress").waitFor({ state: "detached" });
  await search.fill("hud1");
  await measure("a search keystroke", "input", () => search.press("7"), {
    selector: ".entry",
    text: "HUD171.",
  });
  await measure("selecting a file", "click", () => entry("HUD17.").click(), { selector: "canvas.pixels" });
  await measure("the texel trace", "pointermove", () => page.locator(".flat").hover(), {
    selector: ".trace dd",
  });
  await measure("making a link", "keydown", () => page.keyboard.press("s"), { selector: ".verdict-line" });
  await page.keyboard.press("Escape");
  await search.fill(".bmf");
  await entry("LIB0.").waitFor();
  const scroll = (selector) => () =>
    page.locator(selector).evaluate((list) => list.scrollTo(0, list.scrollHeight));
  const lastName = await lastRowOf(page);
  await measure("scrolling a list to its end", "scroll", scroll(".sidebar .entries"), {
    selector: ".entry",
    text: lastName,
  });
  await search.fill("");
  await measure(
    "opening the contact sheet",
    "click",
    () => page.getByRole("button", { name: "Contact sheet" }).click(),
    { selector: ".tile" },
  );
  await measure("scrolling it to its end", "scroll", scroll(".contact"), {
    selector: '.tile canvas[width="37"]',
  });
  const longestTask = await page.evaluate(() => Math.max(0, ...window.tasks));
  rows.push(waited("45,000 files: longest main-thread task, from the drop on", longestTask / 1000, 50));

  await drop(page, sample("LIGHTWAVE"));
  await search.fill("beacon");
  await entry("beacon.lwo").click();
  await page.locator(IS_DRAWN).waitFor();
  await measure(
    "hiding a layer, to its software-rendered frame",
    "click",
    () => page.getByLabel("Hide Fractal Noise").click(),
    { selector: `main:has(.layer.off) ${IS_DRAWN}` },
  );
  await page.context().close();
  return rows;
}

async function zipDrop(browser, site) {
  const folder = cached("archive-10-zip", (folder) =>
    writeFileSync(join(folder, "BT.zip"), zipOf(archive(10))),
  );
  const page = await settled(browser, site);
  const shown = await timed(page, "drop", () => drop(page, join(folder, "BT.zip")), { selector: "progress" });
  await page.locator(OVERVIEW.selector).first().waitFor({ timeout: 300_000 });
  await page.context().close();
  return waited("45,000 files: progress shows after dropping a zip", shown);
}

export default async function measure() {
  const browser = await chromium.launch(await chromiumOptions());
  const site = await serve();
  const dropLibrary = async (page) => {
    await drop(page, sample("VIDEO/MAT/WARDEN.BMF"), sample("VIDEO/TEX/WARDEN.BSL"));
    await page.locator(".tile").first().click();
  };
  const rows = [
    await downloaded(browser, site, "Fetched up to the first material, gzipped", dropLibrary),
    await downloaded(browser, site, "The same, with the sample's own files", (page) =>
      page.getByRole("button", { name: "Sample" }).click(),
    ),
    ...(await largeArchive(browser, site)),
    await zipDrop(browser, site),
  ];
  await browser.close();
  site.stop();
  return rows;
}
