// A layered object's picture, beside Chromium's software WebGL drawing the page's own shaders.
//
// Every round has a new browser, since Chromium keeps compiled shaders. So each side's time includes its
// compilation: of the shaders for WebGL, and of the wasm and the surfaces' programs for us.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { readTree } from "../../scripts/sample.mjs";
import { cases, sample } from "../support/inputs.mjs";
import { serve } from "../support/site.mjs";
import { callIn, inNewBrowser, packed, serveModule } from "./contest.mjs";
import { faster } from "./rows.mjs";
import { cli, scratch } from "./subjects.mjs";
import { command } from "./timing.mjs";

const SIDE = 512;
const ROUNDS = 5;
const OBJECTS = [
  { title: "the sample's beacon", folder: sample("LIGHTWAVE"), path: "Objects/beacon.lwo" },
  { title: "a ball of Turbulence", folder: cases("layers"), path: "procedural-turbulence.lwo" },
];

/** Runs one of the contenders in picture-page.mjs. */
function run(site, contender, { folder, path }) {
  const isNeeded = ([name]) => name === path || !/\.lw[os]$/.test(name);
  const job = { files: packed(readTree(folder).filter(isNeeded)), path, side: SIDE };
  return inNewBrowser(async (browser) =>
    callIn(await browser.newPage(), site, "picture-page", contender, job),
  );
}

async function contest(site, object) {
  const { title, folder, path } = object;
  const out = scratch("picture.png");
  const exporting = command([cli, "export", `${folder}/${path}`, "--out", out, "--size", String(SIDE)]);
  const best = { wasm: Infinity, native: Infinity, webgl: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const wasm = await run(site, "core", object);
    const webgl = await run(site, "webgl", object);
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
  serveModule(site, "picture-page");
  const rows = [];
  for (const object of OBJECTS) rows.push(...(await contest(site, object)));
  site.stop();
  return rows;
}
