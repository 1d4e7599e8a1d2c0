// Every slice against every distinct ramp.

import { expectAccessible } from "./accessibility.mjs";
import { button, expect, give, numbered, openFile, test, title } from "./kit.mjs";
import { library } from "./libraries.mjs";
import { bsl } from "./writers.mjs";

const RAMPS = 400;

/** Each ramp ends in a colour that tells its number. */
const lastColour = (number) => [number % 256, number >> 8, 7];
const stopsOf = (number) => [[0, 0, 0], lastColour(number).map((level) => level / 255)];
const nameOf = (number) => `ramp${String(number).padStart(3, "0")}`;
const ramps = Object.fromEntries(numbered(RAMPS, (at) => [nameOf(at), stopsOf(at)]));

/** Slice 2 is at its brightest, and the others at their darkest. */
const skin = bsl(1, [0x00f00000]);

const grid = (page) => page.getByRole("grid");
const cell = (page, name) => page.getByRole("gridcell", { name });
const colourOf = (canvas) =>
  canvas.evaluate((element) => [...element.getContext("2d").getImageData(0, 0, 1, 1).data.subarray(0, 3)]);

for (const width of [1280, 390]) {
  test(`a cell of the grid opens its slice with its ramp, by keyboard at ${width} px`, async ({ page }) => {
    await give(page, { "SKIN.BSL": skin, "A.BMF": library({ ramps }), "B.BMF": library({ ramps }) });
    await openFile(page, "SKIN.BSL");
    await page.setViewportSize({ width, height: 800 });
    await button(page, "Every ramp").press("Enter");
    await expect(grid(page)).toHaveAttribute("aria-rowcount", String(RAMPS));
    await expect(page.getByRole("row").first().getByRole("gridcell")).toHaveCount(6);
    expect(await page.getByRole("row").count()).toBeLessThan(20);
    await expectAccessible(page);

    for (const key of ["End", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await grid(page).press(key);
    const chosen = cell(page, "slice 2 with ramp398");
    await expect(chosen).toBeInViewport();
    await expect.poll(() => colourOf(chosen.locator("canvas"))).toEqual(lastColour(398));
    expect(await grid(page).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);

    await page.keyboard.press("Enter");
    await expect(title(page)).toHaveText("slice 2");
    await expect(page.locator("main option:checked").filter({ hasText: "ramp398" })).toHaveCount(1);

    await page.goBack();
    await expect(chosen).toBeInViewport();
    await expect(grid(page)).toBeFocused();
    await page.getByLabel("Find a ramp").fill("ramp017");
    await expect(page.getByRole("rowheader")).toHaveText(["ramp017 A.BMF"]);
  });
}

test("the grid says so where no ramp is open", async ({ page }) => {
  await give(page, { "SKIN.BSL": skin });
  await button(page, "Every ramp").click();
  await expect(page.locator("main")).toContainText("No ramp is open.");
});
