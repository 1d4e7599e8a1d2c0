// Marks, substitutes and palettes: made by keyboard at both widths, saved, merged and shared.

import { sample } from "../support/inputs.mjs";
import { expectTidy } from "./accessibility.mjs";
import { readLink } from "./bundles.mjs";
import { storedFile } from "./disk.mjs";
import {
  button,
  download,
  expect,
  give,
  goTo,
  killWorker,
  linkOf,
  noteOnScreen,
  row,
  searchBox,
  test,
  title,
  whileWorkerIsBusy,
} from "./kit.mjs";
import { gif, lws, pcx, sceneObject, squares, tga, value } from "./writers.mjs";

const STORED = storedFile("v1-workspace.json");
const SCORCH = { path: "VIDEO/MAT/WARDEN.BMF", part: "material:scorch" };
const HOSTILE = '<img src=x onerror="alert(1)"> =1+1';
const GREEN = tga(1, [[0, 200, 0]]);

const notes = (page) => page.getByRole("region", { name: "Notes and choices" });

const firstPixel = (page) =>
  page
    .locator("canvas.pixels")
    .evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data]);

async function openArchive(page) {
  await page.locator("#open-folder").setInputFiles(sample());
  await expect(title(page)).toContainText("materials resolve");
}

async function show(page, address, name) {
  await goTo(page, { address });
  await expect(title(page)).toHaveText(name);
}

async function showOverview(page) {
  await goTo(page, {});
  await expect(title(page)).toContainText("materials resolve");
}

async function markToAsk(page, note) {
  await page.keyboard.press("m");
  await expect(page.getByLabel("Note", { exact: true })).toBeFocused();
  await page.keyboard.type(note);
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".titlebar").getByRole("button", { name: "To ask about" })).toBeVisible();
}

for (const [width, colorScheme] of [
  [1280, "light"],
  [390, "dark"],
])
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height: 800 }, colorScheme });

    test("a material and a finding are marked, and listed by their mark", async ({ page }) => {
      await openArchive(page);
      await show(page, SCORCH, "scorch");
      await markToAsk(page, HOSTILE);
      await expect(noteOnScreen(page)).toHaveText(HOSTILE);

      await show(page, { ...SCORCH, part: "texture:scorch_tex" }, "scorch_tex");
      const finding = page.locator(".finding", { hasText: "No file is named scorch" });
      await finding.getByRole("button", { name: "Mark" }).press("Enter");
      await page.keyboard.type("Left with Escape");
      await expectTidy(page);
      await page.keyboard.press("Escape");
      await expect(finding).toContainText("Left with Escape");
      await expect(finding.getByRole("button", { name: "Note only" })).toBeFocused();

      await showOverview(page);
      await expect(notes(page)).toContainText("2 marks.");
      await expectTidy(page);
      await notes(page).getByRole("button", { name: "1 To ask about" }).press("Enter");
      await expect(page.locator(".sidebar .entry")).toHaveCount(1);
      await expect(row(page, "scorch").getByRole("img", { name: "To ask about" })).toBeVisible();
      await page.getByLabel("Marked").selectOption("noted");
      await expect(row(page, "scorch_tex")).toContainText("Left with Escape");
      await expectTidy(page);
      await page.goBack();
      await expect(page.getByLabel("Marked")).toHaveValue("ask");
    });

    test("a near name becomes the substitute, until the real file comes", async ({ page }) => {
      await openArchive(page);
      await give(page, { "SCORCH2.TGA": GREEN });
      await expect(title(page)).toHaveText("SCORCH2.TGA");
      await showOverview(page);
      await button(page, "Use SCORCH2.TGA").press("Enter");
      await expect(title(page)).toContainText("1 shows only a substitute");
      await expect(button(page, "scorch")).toBeVisible();
      await expect(button(page, "Change… for scorch")).toBeFocused();
      await expectTidy(page);

      await show(page, SCORCH, "scorch");
      await expect(page.locator(".guess-label")).toBeVisible();
      await expect(page.locator(".card.substituted")).toContainText("SCORCH2.TGA");
      expect(await firstPixel(page)).toEqual([0, 200, 0, 255]);
      await button(page, "Change… for scorch").press("Enter");
      await page.keyboard.type("hazard.vtx");
      await expect(page.locator("dialog .entry")).toHaveCount(1);
      await expectTidy(page);
      await page.keyboard.press("Enter");
      await expect(page.locator(".card.substituted")).toContainText("HAZARD.VTX");
      await expect(button(page, "Change… for scorch")).toBeFocused();

      await give(page, { "SCORCH.TGA": tga(1, [[9, 8, 7]]) });
      await expect(
        page.getByText("The real file is open, and replaces the substitute for scorch."),
      ).toBeVisible();
      await expect(page.locator(".guess-label")).toBeHidden();
      await expect.poll(() => firstPixel(page)).toEqual([9, 8, 7, 255]);
    });

    test("a missing object takes a near name, and then any object", async ({ page }) => {
      const crate = squares([{ surface: [value("COLR", 1, 0, 0)] }]);
      const files = { "dock.lws": lws(sceneObject("tug.lwo")), "tug2.lwo": crate, "crate.lwo": crate };
      await give(page, files);
      await expect(title(page)).toHaveText("dock.lws");
      await button(page, "Use tug2.lwo").press("Enter");
      await expect(page.locator(".card.substituted")).toContainText("tug2.lwo");
      await button(page, "Change… for tug.lwo").press("Enter");
      await expect(page.locator("dialog .entry")).toHaveCount(2);
      await expectTidy(page);
      await page.keyboard.type("crate");
      await page.keyboard.press("Enter");
      await expect(page.locator(".card.substituted")).toContainText("crate.lwo");
      await expect(page.locator(".guess-label")).toBeVisible();
    });

    test("an indexed image takes another's palette, and its trace names that file", async ({ page }) => {
      await give(page, { "HUD.PCC": pcx([200, 0, 0]), "NIGHT.PCC": pcx([0, 0, 200]) });
      await expect(title(page)).toContainText("2 files");
      await goTo(page, { address: { path: "HUD.PCC" }, pixel: [0, 0] });
      await button(page, "Palette…").press("Enter");
      await page.keyboard.type("night");
      await page.keyboard.press("Enter");
      await expect(page.locator(".trace")).toContainText("entry 1 of NIGHT.PCC");
      await expect.poll(() => firstPixel(page)).toEqual([0, 0, 200, 255]);
      await expectTidy(page);
      await button(page, "Palette of NIGHT.PCC…").press("Enter");
      await button(page, "Use its own colours").press("Enter");
      await expect.poll(() => firstPixel(page)).toEqual([200, 0, 0, 255]);
    });

    test("a colleague's file of version 1 is merged, and saved with nothing lost", async ({ page }) => {
      await openArchive(page);
      await show(page, SCORCH, "scorch");
      await markToAsk(page, "Mine");
      await give(page, { "theirs.json": `\uFEFF${String(STORED).replaceAll("\n", "\r\n")}` });
      await expect(page.getByText("2 match nothing that is open, and are kept").first()).toBeVisible();
      await expect(noteOnScreen(page)).toHaveText("Mine\nAlso marked: accepted.\nIt was never made.");
      await expect(page.locator(".card.substituted")).toContainText("WARDEN.BSL");

      await showOverview(page);
      await expect(notes(page)).toContainText("Only on the second disc");
      await expectTidy(page);
      const saved = JSON.parse((await download(page, button(page, "Save"))).bytes);
      expect(saved.marks[0].note).toBe("Mine");
      expect({ ...saved, marks: saved.marks.slice(1) }).toEqual(JSON.parse(STORED));
    });
  });

test("a damaged or later file is refused with its place and cause", async ({ page }) => {
  await give(page, { "cut.json": STORED.subarray(0, 100) });
  await expect(page.getByText(/cut\.json: the workspace is damaged: .* at line 4 column/)).toBeVisible();
  await give(page, { "new.json": '{ "texeltraceWorkspace": 2 }' });
  await expect(page.getByText(/new\.json: .* version 2, .* update Texeltrace/)).toBeVisible();
});

test("notes outlive the worker and Close all, and Forget can be undone", async ({ page }) => {
  await give(page, { "theirs.json": STORED });
  await expect(page.getByText("7 match nothing")).toBeVisible();
  await openArchive(page);
  await killWorker(page);
  await button(page, "Close all").click();
  await openArchive(page);
  await expect(notes(page)).toContainText("4 marks, 1 substitute");
  await button(page, "Forget all").click();
  await expect(notes(page)).toBeHidden();
  await button(page, "Undo").click();
  await expect(title(page)).toContainText("1 shows only a substitute");
});

test("a link shows the sender's substitute and palette, and carries no note", async ({ page, stranger }) => {
  await openArchive(page);
  await give(page, { "theirs.json": STORED });
  await expect(title(page)).toContainText("only a substitute");
  await page.getByLabel("Marked").selectOption("accepted");
  await searchBox(page).fill("never made");
  await row(page, "scorch").click();
  await expect(page.locator(".card.substituted")).toBeVisible();
  const sent = await firstPixel(page);
  const link = await linkOf(page);
  const carried = readLink(link).text;
  expect(carried).toContain('"substitutes"');
  expect(carried).not.toMatch(/never made|second disc|accepted|GONE/i);

  const recipient = await stranger(link);
  await expect(recipient.locator(".card.substituted")).toContainText("WARDEN.BSL");
  await expect.poll(() => firstPixel(recipient)).toEqual(sent);

  await give(recipient, { "HUD.PCC": pcx([200, 0, 0]), "NIGHT.PCC": pcx([0, 0, 200]) });
  await expect(row(recipient, "NIGHT.PCC")).toBeVisible();
  await show(recipient, { path: "HUD.PCC" }, "HUD.PCC");
  await button(recipient, "Palette…").click();
  await recipient.locator("dialog .entry", { hasText: "NIGHT.PCC" }).click();
  await expect(recipient.locator(".guess-label")).toBeVisible();
  const third = await stranger(await linkOf(recipient));
  await expect.poll(() => firstPixel(third)).toEqual([0, 0, 200, 255]);
});

test("a note survives being marked again before the core has answered", async ({ page }) => {
  await openArchive(page);
  await show(page, SCORCH, "scorch");
  await page.keyboard.press("m");
  await page.keyboard.type("Keep me");
  await whileWorkerIsBusy(page, async () => {
    await button(page, "Checked").click();
    await page.keyboard.press("m");
    await page.getByRole("dialog").getByRole("button", { name: "Accepted" }).click();
  });
  await expect(page.locator(".titlebar").getByRole("button", { name: "Accepted" })).toBeVisible();
  await expect(noteOnScreen(page)).toHaveText("Keep me");
});

test("Undo brings back what was forgotten, and not a mark that was changed since", async ({ page }) => {
  await openArchive(page);
  await give(page, { "theirs.json": STORED });
  await button(page, "Forget those that match nothing").click();
  await show(page, SCORCH, "scorch");
  await page.keyboard.press("m");
  await button(page, "Remove mark and note").click();
  await button(page, "Undo").click();
  await showOverview(page);
  await expect(notes(page)).toContainText("Only on the second disc");
  await expect(notes(page)).not.toContainText("It was never made.");
});

test("a GIF takes a palette, and its trace has the index", async ({ page }) => {
  await give(page, { "a.gif": gif([1, 2, 3]), "NIGHT.PCC": pcx([0, 0, 200]) });
  await expect(title(page)).toContainText("2 files");
  await goTo(page, { address: { path: "NIGHT.PCC" } });
  await button(page, "Palette…").click();
  await page.locator("dialog .entry", { hasText: "a.gif" }).click();
  await expect(button(page, "Palette of a.gif…")).toBeVisible();

  await goTo(page, { address: { path: "a.gif" }, pixel: [0, 0] });
  await button(page, "Palette…").click();
  await page.locator("dialog .entry", { hasText: "NIGHT.PCC" }).click();
  await expect(page.locator(".trace")).toContainText("entry 0 of NIGHT.PCC");
  await expect.poll(() => firstPixel(page)).toEqual([0, 0, 0, 255]);
});
