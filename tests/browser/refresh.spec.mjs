// Refresh, and giving a folder or a zip again, bring the open files into line with the disk.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { drop } from "../support/site.mjs";
import { expectAccessible } from "./accessibility.mjs";
import { change, writeFolder } from "./disk.mjs";
import { allKept, answerPickerWith, pick, reopen, stored, test } from "./keeping.mjs";
import { button, expect, fileCount, noteOnScreen, openFile, row, tile } from "./kit.mjs";
import { colourTable } from "./writers.mjs";

const tables = (names, colour) =>
  Object.fromEntries(names.map((name) => [`${name}.GAT`, colourTable(colour)]));
const BEFORE = tables(["A", "B", "C", "D"], "red");
const AFTER = { ...tables(["C", "D", "E"], "red"), ...tables(["A"], "tan") };

const makeFolder = () => writeFolder(test.info().outputPath("pod"), BEFORE);

function alter(folder) {
  change(join(folder, "A.GAT"), colourTable("tan"));
  rmSync(join(folder, "B.GAT"));
  writeFileSync(join(folder, "E.GAT"), colourTable("red"));
}

async function openAndMark(page) {
  await openFile(page, "A.GAT");
  await page.keyboard.press("m");
  await page.getByLabel("Note", { exact: true }).fill("Too dark?");
  await page.keyboard.press("Escape");
  await expect(noteOnScreen(page)).toHaveText("Too dark?");
  await allKept(page);
}

async function expectAltered(page) {
  await expect(tile(page, "tan")).toBeVisible();
  await expect(noteOnScreen(page)).toHaveText("Too dark?");
  await expect(row(page, ".GAT").locator(".name")).toHaveText(["A.GAT", "C.GAT", "D.GAT", "E.GAT"]);
}

test("Refresh reads what has changed, says what that was, and keeps the view and the notes", async ({
  page,
}) => {
  const folder = makeFolder();
  await drop(page, folder);
  await openAndMark(page);
  alter(folder);
  await page.keyboard.press("r");
  await expectAltered(page);
  await expect(page.locator(".message")).toContainText("Refreshed: 1 file changed, 1 added, 1 removed.");
  await expect(page.locator(".message pre")).toContainText("removed: B.GAT");
  await expectAccessible(page);

  await openFile(page, "C.GAT");
  await button(page, "Remove file").click();
  await button(page, "Refresh").click();
  await expect(page.getByText("Nothing has changed on disk.")).toBeVisible();
  await expect(fileCount(page)).toHaveText("3 files");
});

test("a dropped zip is refreshed", async ({ page }, info) => {
  const path = info.outputPath("pod.zip");
  writeFileSync(path, zipSync(BEFORE));
  await drop(page, path);
  await openAndMark(page);
  change(path, zipSync(AFTER));
  await button(page, "Refresh").click();
  await expectAltered(page);
});

test("a picked folder is asked for once, and is then read from disk and no longer copied", async ({
  page,
}, info) => {
  const folder = makeFolder();
  await pick(page, folder);
  await openAndMark(page);
  alter(folder);
  await button(page, "Refresh").click();
  await answerPickerWith(page, writeFolder(info.outputPath("wrong"), tables(["Z"], "red")));
  await button(page, "Choose the folder").click();
  await expect(page.getByRole("alert")).toContainText("wrong lacks most of the files of pod");
  await button(page, "Refresh").click();
  await answerPickerWith(page, folder);
  await button(page, "Choose the folder").click();
  await expectAltered(page);
  await expect.poll(async () => (await stored(page)).packs).toEqual([]);
});

// These need a lasting profile: a private one stores references to the files, and not their bytes.
for (const isReopened of [false, true]) {
  const what = isReopened ? "its stored copies" : "its open files";
  const goOn = async (page, name) => {
    if (!isReopened) return;
    await expect.poll(async () => (await stored(page)).heads[0].view.address?.path).toBe("A.GAT");
    await page.reload();
    await reopen(page, name);
  };

  test(`without handles, a folder that is given again replaces ${what}`, async ({ restart }) => {
    const page = await restart();
    await page.addInitScript(() => delete window.showDirectoryPicker);
    await page.reload();
    const folder = makeFolder();
    await pick(page, folder);
    await openAndMark(page);
    await goOn(page, "pod");
    alter(folder);
    await button(page, "Refresh").click();
    await expect(page.locator(".message")).toContainText("Drop it here again");
    const choosing = page.waitForEvent("filechooser");
    await button(page, "Choose the folder").click();
    await (await choosing).setFiles(folder);
    await expectAltered(page);
    await expect(page.getByText("Closed 1 file that is no longer there.")).toBeVisible();
    await allKept(page);
    await page.reload();
    await reopen(page, "pod");
    await openFile(page, "A.GAT");
    await expectAltered(page);
  });

  test(`a zip that is given again replaces ${what}`, async ({ restart }, info) => {
    const page = await restart();
    const path = info.outputPath("pod.zip");
    writeFileSync(path, zipSync(BEFORE));
    await page.locator("#open-files").setInputFiles(path);
    await openAndMark(page);
    await goOn(page, "pod.zip");
    change(path, zipSync(AFTER));
    await page.locator("#open-files").setInputFiles(path);
    await expectAltered(page);
  });
}
