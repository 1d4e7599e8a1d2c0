// Files that are opened twice, and files that change on disk while they are open.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { readTree } from "../../scripts/sample.mjs";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { change, copyOfSample, writeFolder } from "./disk.mjs";
import {
  button,
  expect,
  fileCount,
  give,
  goTo,
  killWorker,
  reportOf,
  row,
  test,
  tile,
  title,
} from "./kit.mjs";
import { bsl, colourTable } from "./writers.mjs";

const SKIN = "VIDEO/TEX/WARDEN.BSL";
const BODY = { address: { path: "VIDEO/MAT/WARDEN.BMF", part: "material:body" } };

async function tally(page) {
  const { files, findings, statuses } = await reportOf(page);
  return { files, statuses, codes: findings.map(({ code }) => code).sort() };
}

test.describe("two archives of identical files count each once", () => {
  function zipOfSample(name, top = "") {
    const entries = readTree(sample()).map(([path, bytes]) => [top + path, bytes]);
    const path = test.info().outputPath(name);
    writeFileSync(path, zipSync(Object.fromEntries(entries)));
    return path;
  }
  const PAIRS = {
    folders: () => [copyOfSample("one"), copyOfSample("two")],
    zips: () => [zipOfSample("one.zip"), zipOfSample("two.zip")],
    "zips with top folders": () => [zipOfSample("one.zip", "v1/"), zipOfSample("two.zip", "v2/")],
    "a zip and a folder": () => [zipOfSample("one.zip"), copyOfSample("two")],
  };
  for (const [kind, make] of Object.entries(PAIRS)) {
    test(kind, async ({ page }) => {
      const [first, second] = make();
      await drop(page, first);
      await expect(title(page)).toContainText("resolve");
      const alone = await tally(page);
      await drop(page, second);
      await expect(page.getByText("That is already open.")).toBeVisible();
      expect(await tally(page)).toEqual(alone);

      await button(page, "Close all").click();
      await drop(page, first, second);
      await expect(page.getByText(`Skipped ${alone.files} duplicates`)).toBeVisible();
      expect(await tally(page)).toEqual(alone);
    });
  }
});

test("identical files within one archive, and a file that differs in another, are all kept", async ({
  page,
}, info) => {
  const one = writeFolder(info.outputPath("one"), {
    "x/A.GAT": colourTable("red"),
    "y/A.GAT": colourTable("red"),
  });
  const two = writeFolder(info.outputPath("two"), {
    "x/A.GAT": colourTable("red"),
    "y/A.GAT": colourTable("tan"),
  });
  await drop(page, one, two);
  await expect(fileCount(page)).toHaveText("3 files");
});

test("a file that went to copy 2 is not copied again, in a new worker either", async ({ page }) => {
  const open = async (colour) => {
    await give(page, { "A.GAT": colourTable(colour) });
    await expect(tile(page, colour)).toBeVisible();
  };
  for (const colour of ["red", "tan", "red", "tan"]) await open(colour);
  await killWorker(page);
  for (const colour of ["red", "tan"]) await open(colour);
  await expect(row(page, "A.GAT")).toHaveCount(2);
});

const WAYS_TO_DROP_AGAIN = {
  alone: (folder) => join(folder, SKIN),
  "in its folder": (folder) => folder,
};
for (const [way, pathIn] of Object.entries(WAYS_TO_DROP_AGAIN)) {
  test(`a file that changed on disk is named, breaks its chains, and is replaced if dropped ${way}`, async ({
    page,
  }) => {
    const folder = copyOfSample("archive");
    await drop(page, folder);
    await expect(title(page)).toContainText("resolve");
    const before = await tally(page);

    change(join(folder, SKIN), bsl(2, [1, 2, 3, 4]));
    await goTo(page, BODY);
    await expect(page.locator(".problem")).toContainText(`${SKIN} has changed on disk`);
    await expect(page.locator(".card.unreadable")).toContainText("WARDEN.BSL");
    expect((await tally(page)).statuses).toContainEqual(expect.objectContaining({ name: "unreadable" }));

    await drop(page, pathIn(folder));
    await expect(page.locator("canvas.pixels")).toHaveAttribute("width", "2");
    await expect(page.getByRole("alert")).toHaveCount(0);
    const after = await tally(page);
    expect(after.files).toBe(before.files);
    expect(after.statuses).toEqual(before.statuses);
  });
}

test("a changed file is replaced even if the page has not yet noticed", async ({ page }, info) => {
  const path = info.outputPath("SKIN.BSL");
  writeFileSync(path, readFileSync(sample(SKIN)));
  await drop(page, path);
  await expect(page.locator(".tile canvas").first()).toHaveAttribute("width", "128");
  change(path, bsl(2, [1, 2, 3, 4]));
  await drop(page, path);
  await expect(page.locator(".tile canvas").first()).toHaveAttribute("width", "2");
  await expect(fileCount(page)).toHaveText("1 file");
});

test("when a zip changes, all its files are unreadable until it is dropped again", async ({ page }, info) => {
  const path = info.outputPath("archive.zip");
  const entries = readTree(sample());
  const zip = (list) => zipSync(Object.fromEntries(list), { level: 0 });
  writeFileSync(path, zip(entries));
  await drop(page, path);
  await expect(title(page)).toContainText("resolve");
  const before = await tally(page);
  change(path, zip(entries.toReversed()));
  // A small zip stays in the worker's memory, so only a new worker reads it again.
  await killWorker(page);
  await button(page, "Contact sheet").click();
  await expect(page.getByRole("alert")).toContainText(`${before.files} files have changed on disk`);
  await drop(page, path);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await tally(page)).toEqual(before);
});
