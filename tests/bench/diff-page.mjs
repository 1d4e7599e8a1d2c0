// Comparing two folders in the page, beside the browser only reading both.

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.mjs";
import { serve } from "../support/site.mjs";
import { archive, truth } from "./archive.mjs";
import { editedArchive } from "./diff.mjs";
import { count, within } from "./rows.mjs";
import { settled, started, timed } from "./visits.mjs";

const ROUNDS = 3;

/** A page keeps only handles of the open files, so to compare bytes it must read them again. */
function readBoth() {
  const [open, other] = document.querySelectorAll("input");
  other.addEventListener("change", async () => {
    const files = [...open.files, ...other.files];
    const read = async () => {
      while (files.length > 0) await files.pop().arrayBuffer();
    };
    await Promise.all(Array.from({ length: 32 }, read));
    document.body.append(document.createElement("output"));
  });
}

const FLOOR = `<body>
  <input id="open-folder" type="file" webkitdirectory>
  <input id="other-folder" type="file" webkitdirectory>
  <script>(${readBoth})()</script>`;

const pickOpen = (page) => page.locator("#open-folder").setInputFiles(archive());

const timeOther = (page, selector) =>
  timed(page, "change", () => page.locator("#other-folder").setInputFiles(editedArchive()), { selector });

async function onlyReading(browser, site) {
  const page = await started(browser, `${site.origin}/floor`);
  await pickOpen(page);
  const seconds = await timeOther(page, "output");
  await page.context().close();
  return seconds;
}

async function comparing(browser, site) {
  const page = await settled(browser, site);
  await pickOpen(page);
  await page.getByRole("button", { name: "Compare with another archive" }).click();
  const seconds = await timeOther(page, ".diff-summary");
  assert.match(await page.locator(".diff-summary > p").textContent(), /1 removed, 1 changed.* broke/);
  await page.context().close();
  return seconds;
}

export default async function measure() {
  const browser = await chromium.launch(await chromiumOptions());
  const site = await serve();
  site.routes.set("/floor", (response) => response.setHeader("Content-Type", "text/html").end(FLOOR));
  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await onlyReading(browser, site));
    ours.push(await comparing(browser, site));
  }
  await browser.close();
  site.stop();
  const work = `Two archives in the page, ${count(truth().files)} files each`;
  const peer = "the browser only reading both";
  return [within(1.5, { work, peer, ours: Math.min(...ours), theirs: Math.min(...theirs) })];
}
