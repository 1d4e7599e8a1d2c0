// One file beside another.

import { expectAccessible } from "./accessibility.mjs";
import { button, expect, give, openFile, test, title } from "./kit.mjs";
import { bsl } from "./writers.mjs";

/** A TGA of one pixel, whose origin changes nothing that is drawn. */
const dot = (origin) => [0, 0, 2, 0, 0, 0, 0, 0, origin, 0, 0, 0, 1, 0, 1, 0, 24, 0, 9, 9, 9];

async function compareDots(page, origin) {
  await give(page, { "DOT.TGA": dot(0), "DOTTY.TGA": dot(origin) });
  await openFile(page, "DOT.TGA");
  await button(page, "Compare").click();
  await page.locator(".picker .entry", { hasText: "DOTTY.TGA" }).click();
}

test("pictures of equal pixels are not called the same while a byte differs", async ({ page }) => {
  await compareDots(page, 5);
  await expect(page.locator(".tools")).toContainText("but the files differ");
  await expect(page.locator("main tbody td")).toContainText([
    "header: x origin",
    "00 at byte 8",
    "05 at byte 8",
  ]);
});

test("a copy is called the same", async ({ page }) => {
  await compareDots(page, 0);
  await expect(page.locator("main")).toContainText("the same, byte for byte");
});

const candidates = (page) => page.locator(".picker .entry .name");
const cells = (page) => page.getByLabel("Differences").locator("tbody td:nth-child(n + 2)");

async function openAmong(page, name, files) {
  await give(page, files);
  await openFile(page, name);
}

test("two BSLs say which slices changed, by keyboard alone", async ({ page }) => {
  const files = {
    "ARM.BSL": bsl(2, [0, 0]),
    "SKIN.BSL": bsl(2, [0, 0]),
    "SKIN2.BSL": bsl(2, [0x1000, 0x1100]),
  };
  await openAmong(page, "SKIN.BSL", files);
  await page.keyboard.press("d");
  await expect(candidates(page)).toHaveText(["SKIN2.BSL", "ARM.BSL"]);
  await page.keyboard.press("Enter");
  const slices = page.getByLabel("Changed slices").getByRole("button");
  await expect(slices).toHaveText(["slice 0 (2 pixels)", "slice 1 (1 pixel)"]);
  await expect(title(page)).toBeFocused();
  await slices.last().press("Enter");
  await expect(page.getByText("Different in 1 pixel, by up to 16 of 255.")).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press("d");
  await expect(candidates(page).first()).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByLabel("Candidates")).toBeFocused();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("main")).toContainText("the same, byte for byte");
});

test("a swipe starts where both pictures are, and on a phone a row's field is beside its part", async ({
  page,
}) => {
  await openAmong(page, "WIDE.BSL", { "WIDE.BSL": bsl(4, [0, 0, 0, 0]), "THIN.BSL": bsl(1, [0x1000]) });
  await button(page, "Compare").click();
  await candidates(page).click();
  await expect(page.getByLabel("Swipe position")).toHaveValue("13");

  await page.setViewportSize({ width: 390, height: 800 });
  const firstRow = await page.locator(".changes tbody tr").first().locator("td").all();
  const [part, field, left, right] = await Promise.all(firstRow.map((cell) => cell.boundingBox()));
  expect(field.y).toBe(part.y);
  expect(field.x).toBeLessThan(right.x);
  expect(left.y).toBe(right.y);
});

test("two gauges are compared by their pictures and their lines", async ({ page }) => {
  const gauge = (x) => `[vertices]\na=0,0,0\nb=${x},0,5\nc=9,0,9\n[level0]\nlinelist=hull a b c\n`;
  await openAmong(page, "OLD.GIM", { "OLD.GIM": gauge(1), "NEW.GIM": gauge(7.5) });
  await button(page, "Compare").click();
  await candidates(page).click();
  await expect(page.getByText(/^Different in [\d,]+ pixels/)).toBeVisible();
  await expect(cells(page)).toContainText(["line 3", "b=1,0,5", "b=7.5,0,5"]);
});

test("files of two kinds, even unknown ones, are compared by their bytes", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await openAmong(page, "NOTES.TXT", { "NOTES.TXT": "Dear porter,", "DOT.TGA": dot(0), "OTHER.TXT": "" });
  await button(page, "Compare").click();
  await page.keyboard.type("dot");
  await page.keyboard.press("Enter");
  await expect(cells(page)).toContainText(["Format", "unknown", "TGA", "bytes", "44 65 61 72", "21 bytes"]);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.locator(".comparison").evaluate(({ scrollWidth }) => scrollWidth)).toBe(390);
});

test("a file that is alone is not offered itself", async ({ page }) => {
  await openAmong(page, "DOT.TGA", { "DOT.TGA": dot(0) });
  await button(page, "Compare").click();
  await expect(page.locator(".picker")).toHaveText("No other file is open. Add the one to compare with.");
});
