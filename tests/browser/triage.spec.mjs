// Finding one's way through the sample: counts, links, bytes and staging copies.

import { readFileSync, writeFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { button, expect, give, openByName, openFile, openSample, row, test, tile, title } from "./kit.mjs";
import { bsl } from "./writers.mjs";

test.beforeEach(({ page }) => openSample(page));

test("counts filter the list, and one missing library is one row", async ({ page }) => {
  await button(page, "Overview").click();
  await expect(page.locator(".cause", { hasText: "Missing library" })).toHaveText(/weapons\.bmf/);
  await page.locator(".counts button", { hasText: "Libraries" }).click();
  await expect(page.locator(".sidebar .entry .name")).toHaveText(["WARDEN.BMF", "WARDEN.BMF"]);
  await page.locator(".counts button", { hasText: "missing map" }).click();
  await expect(page.locator(".sidebar .entry .name")).toHaveText(["scorch"]);
});

test("a slice leads up to the model that wears it, and back and forward retrace the way", async ({
  page,
}) => {
  await openFile(page, "WARDEN.BSL");
  await tile(page, "slice 2").click();
  await page.locator(".user", { hasText: "WARDEN.BGF" }).click();
  await expect(title(page)).toHaveText("warden:crest");
  await page.goBack();
  await expect(title(page)).toHaveText("slice 2");
  await page.goForward();
  await expect(title(page)).toHaveText("warden:crest");
});

test("the keyboard alone searches, opens, and shows its own help", async ({ page }) => {
  await page.keyboard.press("/");
  await page.keyboard.type("WINTER");
  await expect(page.locator(".sidebar .entry")).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("body_winter");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Contact sheet");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("h");
  await expect(title(page)).toContainText("materials resolve");
});

test("a MOD links to its files", async ({ page }) => {
  await openFile(page, "WARDEN.MOD");
  await tile(page, "WARDEN.BGF").click();
  await expect(title(page)).toHaveText("WARDEN.BGF");
  await expect(page.getByRole("note")).toContainText("Geometry inferred");
});

test("a gauge is coloured through its table and palette, and its findings lead to their line", async ({
  page,
}) => {
  await openFile(page, "WARDEN.GIM");
  const legs = page.locator(".chain", { hasText: "legs" }).locator(".name");
  await expect(legs.nth(4)).toHaveText("cyan");
  const [index, colour] = (await legs.allTextContents()).slice(5);
  const entry = readFileSync(sample("GAUGE/ADPAL.PCC"))
    .subarray(-768)
    .subarray(3 * index, 3 * index + 3);
  expect(colour).toBe(`#${entry.toString("hex").toUpperCase()}`);
  await expect(page.locator(".gauge path").first()).toHaveAttribute("stroke", colour);
  const detailed = await page.locator(".gauge g").count();
  await button(page, "level1").click();
  await expect.poll(() => page.locator(".gauge g").count()).toBeLessThan(detailed);
  await page.locator(".finding", { hasText: "v999" }).getByRole("button", { name: "line" }).click();
  await expect(page.locator(".hex .selected")).toContainText("v999");
});

test("fields and bytes are linked both ways, and a selection is read as numbers", async ({ page }) => {
  await page.getByLabel("Show the bytes of the texture body_tex").click();
  await expect(page.locator(".letters .selected").first()).toBeVisible();
  expect((await page.locator(".letters .selected").allTextContents()).join("")).toBe("body_tex·");
  await expect(page.locator('.field[aria-selected="true"]')).toContainText("body_tex");

  await page.getByLabel("Show the bytes of Ambient").click();
  await expect(page.locator(".readings dl > div", { hasText: "f32" })).toContainText("0.35, 0.35, 0.35");
  await page.locator(".hex").evaluate((view) => view.scrollTo(0, 0));
  await page.locator('.digits [data-offset="3"]').click();
  await expect(page.locator('.field[aria-selected="true"]')).toContainText("signature");
  await page.getByRole("button", { name: /bytes unexplained/ }).click();
  await expect(page.locator(".digits .selected").first()).toHaveClass(/unexplained/);
});

test("the hex view reaches the last byte of a 50 MB file", async ({ page }, info) => {
  const file = bsl(4096, new Uint32Array(4096 * 3200));
  file[file.length - 1] = 0xab;
  writeFileSync(info.outputPath("HUGE.BSL"), file);
  await page.locator("#open-files").setInputFiles(info.outputPath("HUGE.BSL"));
  await expect(title(page)).toHaveText("HUGE.BSL");
  await button(page, "Bytes").click();
  await page.locator(".hex").press("End");
  await expect(page.locator(".digits .selected")).toHaveText("AB");
  await expect(page.locator(".digits .selected")).toBeInViewport();
  expect(await page.locator(".line").count()).toBeLessThan(40);
});

test("staging copies are compared field by field and pixel by pixel", async ({ page }) => {
  await row(page, "WARDEN.BMF").last().click();
  await button(page, "Compare").click();
  await page.locator(".picker .entry", { hasText: "VIDEO/BUILD" }).click();
  const fields = page.locator("main tbody td:nth-child(2)");
  await expect(fields).toHaveText(["", "Diffuse", "Specular", "Opacity"]);

  await openByName(page, "HAZARD.VTX");
  await button(page, "Compare").click();
  await page.locator(".picker .entry", { hasText: "HAZARD.TGA" }).click();
  await button(page, "Difference").click();
  await expect(page.locator(".tools")).toContainText(/Different in \d+ pixels/);
});

test("a staging copy loses, says why, and can be picked", async ({ page }) => {
  const choice = page.getByLabel("2 files have this name");
  await expect(choice.locator("option").last()).toContainText("it is in a BUILD folder");
  await choice.selectOption("VIDEO/BUILD/WARDEN.BMF");
  await expect(choice.locator("option").last()).toContainText("another was picked");
  await page.locator(".card", { hasText: "library" }).locator(".face").click();
  await expect(page.locator(".titlebar")).toContainText("in VIDEO/BUILD");
});

test("a file is known by its content, and one that is none of ours is only listed", async ({ page }) => {
  await give(page, { NONAME: readFileSync(sample("VIDEO/TEX/WARDEN.BSL")), "NOTES.TXT": "Dear porter," });
  await expect(row(page, "NONAME").locator(".tag")).toHaveText("BSL");
  await openFile(page, "NOTES.TXT");
  await expect(page.locator("main .placeholder")).toContainText("no format that Texeltrace knows");
});
