// LightWave scenes: to GLB beside assimp, to their first picture beside three.js, and the cost of a frame's pose.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readTree } from "../../scripts/sample.mjs";
import { drop, serve } from "../support/site.mjs";
import { isAgreed, oneByOne, requireAssimp } from "./assimp.mjs";
import { callIn, inNewBrowser, packed, serveModule } from "./contest.mjs";
import { count, faster, within } from "./rows.mjs";
import { bareScenes, crowdOf, ITEMS, SCENE, wholeScene } from "./scene-folders.mjs";
import { SETTLING_MS, settled, started, timed, visit } from "./visits.mjs";

const ROUNDS = 3;
const RIDE = "redline/3d/fra/D01.seq_03_ride.lws";
const CITY = "redline/3d/fra/C01.seq_city_01.lws";
/** A canvas gets its size with its first picture, which the core draws at half size. It is busy until the GPU's. */
const PICTURE = "canvas.scene[width]";
const READY = 'canvas.scene[aria-busy="false"]';

export function toGlb() {
  requireAssimp();
  const all = bareScenes().map((folder) => join(folder, SCENE));
  const agreed = all.filter(isAgreed);
  const large = join(crowdOf(100, 20, 2), SCENE);
  assert.ok(isAgreed(large));
  return [
    oneByOne(
      "the corpus, a process for each scene",
      `assimp, ${agreed.length} of ${all.length} scenes`,
      agreed,
    ),
    oneByOne(`${count(ITEMS)} moving items of 100 objects, 61 frames`, "assimp", [large]),
  ];
}

const timedDrop = (page, files, selector) => timed(page, "drop", () => drop(page, ...files), { selector });

async function firstPicture(site, title, folder) {
  const files = readdirSync(folder).map((name) => join(folder, name));
  const best = { ours: Infinity, cold: Infinity, ready: Infinity, theirs: Infinity };
  const keepBest = async (name, page, selector) => {
    best[name] = Math.min(best[name], await timedDrop(page, files, selector));
  };
  for (let round = 0; round < ROUNDS; round++) {
    const size = await inNewBrowser(async (browser) => {
      const page = await settled(browser, site);
      await keepBest("ours", page, PICTURE);
      return page.locator(PICTURE).evaluate(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]);
    });
    await inNewBrowser(async (browser) => keepBest("cold", await started(browser, site.url), PICTURE));
    await inNewBrowser(async (browser) => keepBest("ready", await settled(browser, site), READY));
    await inNewBrowser(async (browser) => {
      const page = await visit(browser, "about:blank");
      await callIn(page, site, "scene-three", "awaitDrop", size);
      await page.waitForTimeout(SETTLING_MS);
      await keepBest("theirs", page, "output");
      assert.ok(Number(await page.locator("output").textContent()) > 0, "three.js drew nothing");
    });
  }
  const beside = { peer: "three.js, the objects alone", theirs: best.theirs };
  return [
    faster(2, { work: `Drop to first picture: ${title}`, ours: best.ours, ...beside }),
    faster(2, { work: "The same, in the page's first three seconds", ours: best.cold, ...beside }),
    faster(2, { work: "The same, until the GPU has drawn it too", ours: best.ready, ...beside }),
  ];
}

async function playing(site, folder) {
  const job = { files: packed(readTree(folder)), path: SCENE };
  const play = async (browser) => callIn(await browser.newPage(), site, "scene-page", "play", job);
  const { evaluating, drawing, covered, hasMoved } = await inNewBrowser(play);
  assert.ok(covered > 0.05 && hasMoved, "the scene was not seen to move");
  const work = `Evaluating a frame of ${count(ITEMS)} moving items`;
  return within(0.1, { work, ours: evaluating, peer: "drawing it with software WebGL", theirs: drawing });
}

export default async function measure() {
  const rows = toGlb();
  const site = await serve();
  serveModule(site, "scene-three");
  serveModule(site, "scene-page");
  rows.push(...(await firstPicture(site, "Red Line's ride, with its images", wholeScene(RIDE))));
  rows.push(...(await firstPicture(site, "Red Line's city, with its images", wholeScene(CITY))));
  rows.push(await playing(site, crowdOf(100, 10, 10)));
  site.stop();
  return rows;
}
