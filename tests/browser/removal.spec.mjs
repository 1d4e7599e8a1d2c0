// Whatever is removed can be put back, from its notice or from a step that Back reaches.

import { fragmentOf } from "./bundles.mjs";
import {
  button,
  expect,
  fileCount,
  give,
  killWorker,
  openFile,
  openSample,
  row,
  test,
  title,
} from "./kit.mjs";
import { colourTable, imageLayer, squares, tga } from "./writers.mjs";

const notice = (page) => page.locator(".message", { hasText: "Removed" });

test("Delete on a folder says how much it took, and Undo brings back the files and the view", async ({
  page,
}) => {
  await openSample(page);
  const all = await fileCount(page).textContent();
  await row(page, "VIDEO").click();
  await page.keyboard.press("Delete");
  await expect(notice(page)).toContainText("Removed 6 files in VIDEO.");
  await expect(page.locator(".overview")).toBeVisible();
  await button(page, "Undo").click();
  await expect(fileCount(page)).toHaveText(all);
  await expect(page.locator(".trace h2")).toContainText("45, 30 (pinned)");
  await expect(notice(page)).toHaveCount(0);
  await killWorker(page);
  await openFile(page, "WARDEN.MOD");
  await expect(page.locator(".card.missing")).toHaveCount(0);
});

test("Delete on the last row leaves the keys on the one before", async ({ page }) => {
  await give(page, { "a.tga": tga(1, [[1, 2, 3]]), "b.tga": tga(1, [[4, 5, 6]]) });
  await openFile(page, "b.tga");
  await page.keyboard.press("Delete");
  await expect(page.locator(".entry.cursor .name")).toHaveText("a.tga");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("a.tga");
});

test("Back after a removal offers the file again, and goes on past it", async ({ page }) => {
  await openSample(page);
  await openFile(page, "WARDEN.BSL");
  await button(page, "Remove file").click();
  await expect(notice(page)).toContainText("Removed WARDEN.BSL.");
  await page.goBack();
  await expect(title(page)).toHaveText("WARDEN.BSL is no longer open");
  await page.goBack();
  await expect(page.locator(".card.missing")).toBeVisible();
  await page.goForward();
  await button(page, "Put back WARDEN.BSL").click();
  await expect(page.locator(".tile")).toHaveCount(8);
  await expect(notice(page)).toHaveCount(0);
});

test("“Close all” is undone with its picks, until something else is opened", async ({ page }) => {
  await openSample(page);
  const choice = page.getByLabel("2 files have this name");
  await choice.selectOption("VIDEO/BUILD/WARDEN.BMF");
  await expect(choice.locator("option").last()).toContainText("another was picked");
  await button(page, "Close all").click();
  await expect(page.locator(".welcome")).toBeVisible();
  await button(page, "Undo").click();
  await expect(choice).toHaveValue("VIDEO/BUILD/WARDEN.BMF");

  await button(page, "Close all").click();
  await give(page, { "A.GAT": colourTable("red") });
  await expect(title(page)).toHaveText("A.GAT");
  await expect(notice(page)).toHaveCount(0);
});

test("a file that is put back has no more say in a link than it had", async ({ page }) => {
  await give(page, { "wood.tga": tga(1, [[1, 2, 3]]) });
  await expect(title(page)).toHaveText("wood.tga");
  const table = squares([{ surface: imageLayer({ order: 0 }) }], ["wood.tga"]);
  await page.goto(page.url() + fragmentOf({ address: { path: "table.lwo" } }, { "table.lwo": table }));
  await expect(title(page)).toHaveText("table.lwo");
  await openFile(page, "wood.tga");
  await button(page, "Remove file").click();
  await button(page, "Undo").click();
  await expect(title(page)).toHaveText("wood.tga");
  await openFile(page, "table.lwo");
  await expect(page.locator(".card.missing")).toContainText("wood.tga");
});
