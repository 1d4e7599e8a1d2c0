// Running a module of ours in a browser that has drawn nothing yet, beside the core's wasm.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { chromiumOptions } from "../../scripts/browsers.mjs";
import { here, inPackage } from "./subjects.mjs";

/** Serves a blank page at `/name`, and this folder's `name.mjs` as `/name.js`. */
export function serveModule(site, name) {
  const bundle = buildSync({
    entryPoints: [here(`${name}.mjs`)],
    bundle: true,
    format: "esm",
    external: ["/wasm/core.js"],
    write: false,
  });
  const answer = (path, type, body) =>
    site.routes.set(path, (response) => response.setHeader("Content-Type", type).end(body));
  answer(`/${name}`, "text/html", "<!doctype html><body>");
  answer(`/${name}.js`, "text/javascript", bundle.outputFiles[0].text);
  answer("/wasm/core.js", "text/javascript", readFileSync(inPackage("wasm/core.js")));
  answer("/wasm/core_bg.wasm", "application/wasm", readFileSync(inPackage("wasm/core_bg.wasm")));
}

/** Chromium keeps compiled shaders, so each round has a new one. */
export async function inNewBrowser(work) {
  const browser = await chromium.launch(await chromiumOptions());
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}

/** Calls one export of a module that `serveModule` serves, in a page of its own. */
export async function callIn(page, site, name, exported, job) {
  await page.goto(`${site.origin}/${name}`);
  const call = async ([name, exported, job]) => (await import(`/${name}.js`))[exported](job);
  return page.evaluate(call, [name, exported, job]);
}

/** Files as they can be passed to a page. */
export const packed = (files) => files.map(([name, bytes]) => [name, bytes.toString("base64")]);
