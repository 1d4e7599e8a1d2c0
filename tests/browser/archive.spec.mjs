// A synthetic archive of the original's size, against the answers of its generator.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { texeltrace, writeArchive, zipOf } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { button, download, expect, needCorpora, reportOf, row, test, title } from "./kit.mjs";

needCorpora();

test.describe.configure({ mode: "default" });

let folder;
let tree;
let truth;

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "texeltrace-"));
  ({ tree, truth } = writeArchive(folder));
  writeFileSync(join(folder, "BT.zip"), zipOf(tree));
});
test.afterAll(() => folder && rmSync(folder, { recursive: true }));

const grouped = (number) => number.toLocaleString("en-GB");

const WAYS = {
  "dropped as a folder": (page) => drop(page, tree),
  "picked as a folder": (page) => page.locator("#open-folder").setInputFiles(tree),
  "dropped as a zip": (page) => drop(page, join(folder, "BT.zip")),
};

for (const [way, open] of Object.entries(WAYS)) {
  test(`the full archive, ${way}, gives the right counts and the command line's report`, async ({ page }) => {
    await open(page);
    await expect(page.locator(".overview h2").first()).toHaveText("4,572 files", { timeout: 60_000 });
    const statuses = Object.values(truth.chains).map(({ status }) => status);
    for (const status of new Set(statuses)) {
      const count = statuses.filter((other) => other === status).length;
      const counter = page.locator(".counts button", {
        hasText: new RegExp(` ${status.replace("-", " ")}$`),
      });
      await expect(counter.locator("strong")).toHaveText(grouped(count));
    }
    const mostWantedFirst = Object.entries(truth.missingMaps).sort(([, a], [, b]) => b.models - a.models);
    const [name, { models, materials }] = mostWantedFirst[0];
    await expect(page.locator(".overview tbody tr").first().locator(".wanted, .number")).toHaveText([
      name,
      grouped(models),
      grouped(materials),
    ]);
    const report = await reportOf(page);
    const printed = JSON.parse(texeltrace("check", tree, "--json"));
    // They are too large for a diff to be of use.
    expect(JSON.stringify(report) === JSON.stringify(printed)).toBe(true);
  });
}

test("a triage: from a missing map to a material that waits for it, and the list to send", async ({
  page,
}) => {
  await drop(page, tree);
  await expect(page.locator(".overview tbody tr")).toHaveCount(10, { timeout: 60_000 });
  const lines = (await download(page, button(page, "Export CSV"))).bytes.toString().trim().split("\r\n");
  expect(lines).toHaveLength(1 + Object.keys(truth.missingMaps).length);

  await button(page, "grit1").click();
  await row(page, "_mtl").first().click();
  await expect(page.locator(".card.missing")).toContainText("grit1");
  await page.goBack();
  await expect(title(page)).toContainText("materials resolve");

  await button(page, "Contact sheet").click();
  await expect(page.locator(".tile").first()).toBeVisible();
  await page.locator(".contact").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(page.locator(".tile").last()).toContainText("SKIN2.BSL");
  await expect(page.locator(".tile canvas").last()).toHaveAttribute("width", "37");
  expect(await page.locator(".tile").count()).toBeLessThan(100);
});

test("reading can be cancelled, and what was read stays open", async ({ page }) => {
  await page.evaluate(() => {
    const press = () =>
      [...document.querySelectorAll(".message button")]
        .find(({ textContent }) => textContent === "Cancel")
        ?.click();
    new MutationObserver(() => /Reading [1-9]/.test(document.body.textContent) && press()).observe(
      document.body,
      { subtree: true, childList: true, characterData: true },
    );
  });
  await drop(page, tree);
  const stopped = await page.getByText(/Stopped after/).textContent();
  const count = stopped.match(/[\d,]+ files/)[0];
  expect(count).not.toBe("4,572 files");
  await expect(page.locator(".overview h2").first()).toHaveText(count);
});
