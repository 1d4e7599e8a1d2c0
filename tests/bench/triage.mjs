// The report, Reopen and Refresh. No peer has them, so each is timed beside opening the same archive.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.mjs";
import { readTree } from "../../scripts/sample.mjs";
import { allowReading, drop, serve } from "../support/site.mjs";
import { archive } from "./archive.mjs";
import { within } from "./rows.mjs";
import { cli, loadPackage, scratch } from "./subjects.mjs";
import { command, race, seconds } from "./timing.mjs";
import { OVERVIEW, timed } from "./visits.mjs";

const ROUNDS = 5;

function reportByCommand() {
  const out = scratch("report.html");
  const check = (...options) => command([cli, "check", archive(), ...options], { mayFind: true });
  const [ours, theirs] = race([check("--html", out), check()], ROUNDS);
  assert.match(readFileSync(out, "utf8"), /files to look for/);
  return within(3, { work: "`check --html`, 4,572 files", ours, peer: "`check`", theirs });
}

async function reportByPackage() {
  const { Catalog } = await loadPackage();
  const files = readTree(archive());
  const opened = () => {
    const catalog = new Catalog();
    for (const [path, bytes] of files) catalog.add(path, bytes);
    return catalog;
  };
  const openedAnd = (question) => () => seconds(() => opened()[question]());
  const [ours, theirs] = race([openedAnd("reportHtml"), openedAnd("overview")], ROUNDS);
  return within(3, {
    work: "wasm: opening them, and `reportHtml()`",
    ours,
    peer: "and `overview()`",
    theirs,
  });
}

/** In a lasting profile, since a private one stores no copies. */
async function inPage(site, way, event, give) {
  const profile = scratch("profile");
  rmSync(profile, { recursive: true, force: true });
  const context = await chromium.launchPersistentContext(profile, await chromiumOptions());
  const page = await context.newPage();
  const button = (name) => page.getByRole("button", { name }).first();
  const press = (name, goal) => timed(page, "click", () => button(name).click(), goal);
  await page.goto(site.url);
  const theirs = await timed(page, event, () => give(page), OVERVIEW);
  await button("Kept on this device").waitFor({ timeout: 120_000 });
  await page.reload();
  if (event === "drop") await allowReading(page, site, archive());
  const row = (work, ours) => within(1, { work, ours, peer: "opening them at first", theirs });
  const rows = [row(`Reopen, 4,572 ${way} files`, await press("Reopen", OVERVIEW))];
  if (event === "drop") {
    const unchanged = { selector: ".message", text: "Nothing has changed" };
    rows.push(row("Refresh, when none has changed", await press("Refresh", unchanged)));
    const start = performance.now();
    await Promise.all([page.waitForEvent("download"), button("Export report").click()]);
    rows.push(row("Export report", (performance.now() - start) / 1000));
  }
  await context.close();
  return rows;
}

export default async function measure() {
  const rows = [reportByCommand(), await reportByPackage()];
  const site = await serve();
  const pick = (page) => page.locator("#open-folder").setInputFiles(archive());
  rows.push(...(await inPage(site, "picked", "change", pick)));
  rows.push(...(await inPage(site, "dropped", "drop", (page) => drop(page, archive()))));
  site.stop();
  return rows;
}
