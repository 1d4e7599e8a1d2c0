// The site offline, across an update and from disk, and what it fetches.

import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { root } from "../../scripts/shell.mjs";
import { sample, zipOf } from "../support/inputs.mjs";
import { drop, serve } from "../support/site.mjs";
import {
  button,
  colourCount,
  expect,
  exported,
  give,
  openFile,
  openSample,
  openSampleModel,
  sceneImage,
  test,
  title,
} from "./kit.mjs";

const keptOffline = (page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);

const withoutServiceWorker = () => delete Navigator.prototype.serviceWorker;

async function useEverything(page) {
  await give(page, { "sample.zip": zipOf(sample()) });
  await openFile(page, "beacon.lwo");
  expect(colourCount(await sceneImage(page))).toBeGreaterThan(1000);
  expect(Object.keys(unzipSync((await exported(page, "All pictures as a zip")).bytes))).toContain(
    "VIDEO/TEX/WARDEN.BSL.slice-2.png",
  );
}

test("after one visit the site works with its server stopped, and is installable", async ({ page, site }) => {
  await keptOffline(page);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  site.stop();
  await page.reload();
  await useEverything(page);
});

test("the page says when it works offline, and it then does", async ({ page, site }) => {
  await expect(page.getByText("Works offline")).toBeVisible();
  site.stop();
  await page.reload();
  await openSampleModel(page);
  await expect(page.getByText("Works offline")).toBeVisible();
});

test("opening and inspecting files sends no request", async ({ page, site }) => {
  await keptOffline(page);
  const sent = site.requests.length;
  const seen = [];
  page.context().on("request", (request) => seen.push(request.url()));
  await drop(page, sample());
  await useEverything(page);
  expect(site.requests.slice(sent)).toEqual([]);
  // The service worker answers for these, from what it already holds.
  const ownParts = /^blob:|\/(codecs\.wasm|painter\.js|sample\.bin)$/;
  expect(seen.filter((url) => !ownParts.test(url))).toEqual([]);
});

test("a first visit fetches the core once, and keeps no one-file page", async ({ site, stranger }) => {
  const own = await serve();
  const page = await stranger(own.url, (page) => page.addInitScript(withoutServiceWorker));
  await openSample(page);
  await sceneImage(page);
  const fetched = own.requests.map((request) => request.split("/").at(-1));
  expect(fetched.filter((name) => /\.(wasm|js)$/.test(name)).sort()).toEqual([
    "core.wasm",
    "page.js",
    "painter.js",
    "worker.js",
  ]);
  own.stop();

  await keptOffline(await stranger(site.url));
  expect(site.requests.filter((request) => request.endsWith("/texeltrace.html"))).toEqual([]);
});

test("offline, saving a page says what it needs", async ({ page, site }) => {
  await keptOffline(page);
  site.stop();
  await openSample(page);
  await button(page, "Share").click();
  await button(page, "Save as page").click();
  await expect(page.getByText(/has to be fetched from this site. Go online/)).toBeVisible();
});

test("an update waits for the old version's tabs, and then takes over whole", async ({ stranger }, info) => {
  const folder = info.outputPath("site");
  cpSync(join(root, "dist/site"), folder, { recursive: true });
  const site = await serve(folder);
  const page = await stranger(site.url);
  await keptOffline(page);

  const old = readdirSync(folder).find((name) => name.startsWith("v-"));
  renameSync(join(folder, old), join(folder, "v-newer"));
  for (const name of ["index.html", "offline.js"])
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll(old, "v-newer"));
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => undefined));
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
    .toBe(true);
  await page.reload();
  await expect(page.locator("script")).toHaveAttribute("src", `${old}/page.js`);
  await useEverything(page);

  // This page is outside the site's scope, so it can watch the update without holding it back.
  site.routes.set("/blank", (response) => response.end("<!doctype html>"));
  await page.goto(`${site.origin}/blank`);
  const isWaiting = async (url) => (await navigator.serviceWorker.getRegistration(url)).waiting !== null;
  await expect.poll(() => page.evaluate(isWaiting, site.url)).toBe(false);
  await page.goto(site.url);
  await expect(page.locator("script")).toHaveAttribute("src", "v-newer/page.js");
  await openSample(page);
  site.stop();
});

test("the one-file page works from disk", async ({ stranger }) => {
  const page = await stranger(pathToFileURL(join(root, "dist/texeltrace.html")).href);
  await openSample(page);
  await button(page, "Close all").click();
  await page.locator("#open-folder").setInputFiles(sample());
  await expect(title(page)).toContainText("10 of 12 materials resolve");
  await useEverything(page);
});

test("the policy refuses scripts that are not the site's own", async ({ site, stranger }) => {
  const page = await stranger(site.url);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" })),
  );
  await expect(page).toHaveTitle("Texeltrace");
});
