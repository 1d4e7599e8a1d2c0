// The steps of docs/triage.md, in its order and with its words.

import { cpSync } from "node:fs";
import { allowReading, drop } from "../support/site.mjs";
import { copyOfSample, writeFolder } from "./disk.mjs";
import { allKept, reopen, test } from "./keeping.mjs";
import { button, download, expect, give, noteOnScreen, openFile, row, title } from "./kit.mjs";
import { pcx, tga } from "./writers.mjs";

const GREEN = tga(1, [[0, 200, 0]]);
const NOTE = "On the second disc?";

async function showOverview(page) {
  await button(page, "Overview").click();
  await expect(title(page)).toContainText("materials resolve");
}

async function pickInDialog(page, words) {
  await page.keyboard.type(words);
  await expect(page.locator("dialog .entry")).toHaveCount(1);
  await page.keyboard.press("Enter");
}

test("the whole job goes as the manual says", async ({ restart, stranger, site }, info) => {
  test.slow();
  const folder = writeFolder(copyOfSample(), { "SCORCH2.TGA": GREEN, "NIGHT.PCC": pcx([0, 0, 200]) });
  let page = await restart();

  await test.step("open, and find out why", async () => {
    await drop(page, folder);
    await expect(title(page)).toContainText("10 of 12 materials resolve");
    await expect(button(page, "Use SCORCH2.TGA")).toBeVisible();
    await page.locator(".counts button", { hasText: "missing map" }).click();
    await openFile(page, "scorch");
    await expect(page.locator(".card.missing")).toContainText("scorch");
    await expect(page.locator("main")).toContainText("No file is named scorch.vtx, .tga, .sgi or .bsl");
  });

  await test.step("guess and substitute", async () => {
    await expect(button(page, "Substitute… for scorch")).toBeVisible();
    await button(page, "Use SCORCH2.TGA").click();
    await expect(page.locator(".guess-label")).toBeVisible();
    await button(page, "Change… for scorch").click();
    await pickInDialog(page, "hazard.vtx");
    await expect(page.locator(".card.substituted")).toContainText("HAZARD.VTX");
    await showOverview(page);
    await expect(page.locator(".wanted", { hasText: "scorch" })).toBeVisible();

    await page.locator(".counts button", { hasText: "Images" }).click();
    await openFile(page, "WARDEN.BSL");
    await button(page, "Every ramp").click();
    await page.getByRole("gridcell", { name: "slice 1 with arctic" }).click();
    await expect(title(page)).toHaveText("slice 1");
    await expect(page.locator("main option:checked", { hasText: "arctic" })).toHaveCount(1);
  });

  await test.step("try a palette", async () => {
    await openFile(page, "ADPAL.PCC");
    await button(page, "Palette…").click();
    await pickInDialog(page, "night");
    await expect(button(page, "Palette of NIGHT.PCC…")).toBeVisible();
  });

  await test.step("work through the findings, mark and note", async () => {
    await showOverview(page);
    await page.locator(".cause", { hasText: "weapons.bmf" }).click();
    await expect(page.locator(".sidebar .entry")).toHaveCount(1);
    await page.locator(".sidebar .entry").click();
    await expect(page.locator(".finding").getByRole("button", { name: "Mark" }).first()).toBeVisible();
    await page.keyboard.press("m");
    await page.getByLabel("Note", { exact: true }).fill(NOTE);
    await page.getByRole("dialog").getByRole("button", { name: "To ask about" }).click();
    await page.getByLabel("Marked").selectOption("ask");
    await expect(row(page, NOTE)).toBeVisible();
  });

  await test.step("come back tomorrow", async () => {
    await allKept(page);
    const heading = await title(page).textContent();
    page = await restart();
    await allowReading(page, site, folder);
    await reopen(page, "pod");
    await expect(title(page)).toHaveText(heading);
    await expect(noteOnScreen(page)).toHaveText(NOTE);
  });

  await test.step("hand the notes to a colleague", async () => {
    await showOverview(page);
    const { name, bytes } = await download(page, button(page, "Save"));
    const colleague = await stranger(site.url);
    await drop(colleague, copyOfSample("theirs"));
    await expect(title(colleague)).toContainText("materials resolve");
    await give(colleague, { [name]: bytes });
    await expect(colleague.locator(".decisions")).toContainText(NOTE);
    await colleague.close();
  });

  await test.step("send the report", async () => {
    const { bytes } = await download(page, button(page, "Export report"));
    expect(bytes.toString()).toMatch(/On the second disc\?.*weapons\.bmf.*Would mend.*scorch\.vtx/s);
  });

  await test.step("a delivery arrives", async () => {
    const delivery = info.outputPath("delivery");
    cpSync(folder, delivery, { recursive: true });
    writeFolder(delivery, { "VIDEO/TEX/SCORCH.TGA": GREEN });
    await button(page, "Compare with another archive").click();
    await drop(page, delivery);
    await expect(page.locator(".diff-summary > p")).toContainText(/1 file added.*1 .*mended/);

    writeFolder(folder, { "VIDEO/TEX/SCORCH.TGA": GREEN });
    await button(page, "Refresh").click();
    await expect(
      page.getByText("The real file is open, and replaces the substitute for scorch."),
    ).toBeVisible();
    await showOverview(page);
    await expect(title(page)).toContainText("11 of 12 materials resolve");
    await expect(page.locator(".decisions")).toContainText(NOTE);
  });
});
