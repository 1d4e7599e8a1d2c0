import { button, expect, give, openFile, test } from "./kit.mjs";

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
