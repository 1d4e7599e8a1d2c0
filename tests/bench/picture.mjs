// A layered object's picture, beside Chromium's software WebGL drawing the page's own shaders.
//
// Every round has a new browser, since Chromium keeps compiled shaders. So each side's time includes its
// compilation: of the shaders for WebGL, and of the wasm and the surfaces' programs for us.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { chromiumOptions } from "../../scripts/browsers.mjs";
import { readTree } from "../../scripts/sample.mjs";
import { cases, sample } from "../support/inputs.mjs";
import { serve } from "../support/site.mjs";
import { faster } from "./rows.mjs";
import { cli, here, inPackage, scratch } from "./subjects.mjs";
import { command } from "./timing.mjs";

const SIDE = 512;
const ROUNDS = 5;
const OBJECTS = [
  { title: "the sample's beacon", folder: sample("LIGHTWAVE"), path: "Objects/beacon.lwo" },
  { title: "a ball of Turbulence", folder: cases("layers"), path: "procedural-turbulence.lwo" },
];

function serveContest(site) {
  const bundle = buildSync({
    entryPoints: [here("picture-page.mjs")],
    bundle: true,
    format: "esm",
    external: ["/wasm/core.js"],
    write: false,
  });
  const answer = (type, body) => (response) => response.setHeader("Content-Type", type).end(body);
  site.routes.set("/contest", answer("text/html", "<!doctype html>"));
  site.routes.set("/contest.js", answer("text/javascript", bundle.outputFiles[0].text));
  site.routes.set("/wasm/core.js", answer("text/javascript", readFileSync(inPackage("wasm/core.js"))));
  site.routes.set(
    "/wasm/core_bg.wasm",
    answer("application/wasm", readFileSync(inPackage("wasm/core_bg.wasm"))),
  );
}

/** Runs one of the contenders in picture-page.mjs, in a browser that has drawn nothing of ours. */
async function inNewBrowser(site, contender, { folder, path }) {
  const isNeeded = ([name]) => name === path || !name.endsWith(".lwo");
  const files = [...readTree(folder)].filter(isNeeded).map(([name, bytes]) => [name, [...bytes]]);
  const browser = await chromium.launch(await chromiumOptions());
  try {
    const page = await browser.newPage();
    await page.goto(`${site.origin}/contest`);
    const run = async ([contender, job]) => (await import("/contest.js"))[contender](job);
    return await page.evaluate(run, [contender, { files, path, side: SIDE }]);
  } finally {
    await browser.close();
  }
}

async function contest(site, object) {
  const { title, folder, path } = object;
  const out = scratch("picture.png");
  const exporting = command([cli, "export", `${folder}/${path}`, "--out", out, "--size", String(SIDE)]);
  const best = { wasm: Infinity, native: Infinity, webgl: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const wasm = await inNewBrowser(site, "core", object);
    const webgl = await inNewBrowser(site, "webgl", object);
    assert.ok(Math.abs(wasm.brightness / webgl.brightness - 1) < 0.01, "the two drew different pictures");
    best.wasm = Math.min(best.wasm, wasm.seconds);
    best.webgl = Math.min(best.webgl, webgl.seconds);
    best.native = Math.min(best.native, exporting());
  }
  const row = (how, ours) =>
    faster(2, {
      work: `${how}: ${title}, ${SIDE} pixels`,
      ours,
      peer: "software WebGL on our shaders",
      theirs: best.webgl,
    });
  return [row("wasm `picture()`, first call", best.wasm), row("`export` to PNG, whole process", best.native)];
}

export default async function measure() {
  mkdirSync(scratch(""), { recursive: true });
  const site = await serve();
  serveContest(site);
  const rows = [];
  for (const object of OBJECTS) rows.push(...(await contest(site, object)));
  site.stop();
  return rows;
}
