// The frame around every view: its theme, dialogs, keys and lists.

import { sample } from "../support/inputs.mjs";
import { expectAccessible } from "./accessibility.mjs";
import { button, drawn, expect, give, openSampleModel, searchBox, test, title } from "./kit.mjs";
import { tga } from "./writers.mjs";

const DOT = { "DOT.TGA": tga(1, [[1, 2, 3]]) };

/** Has the worker refuse a question, by calling it something that the core does not know. */
const refuse = (page, question) =>
  page.evaluate((question) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, transfers) {
      const [first] = message.argumentList ?? [];
      if (first?.value === question) first.value = "unheardOf";
      post.call(this, message, transfers);
    };
  }, question);

test("a chosen theme outlasts the system's changes", async ({ page }) => {
  const root = page.locator("html");
  const setSystem = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  };
  await setSystem("dark");
  await expect(root).toHaveAttribute("data-theme", "dark");
  await button(page, "Theme").click();
  await setSystem("light");
  await setSystem("dark");
  await expect(root).toHaveAttribute("data-theme", "light");
});

test("a dialog that closes itself gives the focus back", async ({ page }) => {
  await give(page, DOT);
  await expect(title(page)).toHaveText("DOT.TGA");
  await button(page, "Export").press("Enter");
  await button(page, "Structure as JSON").press("Enter");
  await expect(button(page, "Export")).toBeFocused();
});

for (const width of [1280, 390]) {
  test(`at ${width} px, a menu opens by its button, and closes on Escape or a click outside`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await openSampleModel(page);
    const opener = page.getByRole("button", { name: "Materials" });
    const open = page.locator(":popover-open");
    await opener.click();
    await expect(open).toBeInViewport({ ratio: 1 });
    const above = await opener.boundingBox();
    const below = await open.boundingBox();
    expect(below.y - above.y - above.height).toBeCloseTo(4, 0);
    await expectAccessible(page);
    await title(page).click();
    await expect(open).toHaveCount(0);

    await opener.press("Enter");
    await page.keyboard.press("Tab");
    await expect(open.getByRole("checkbox").first()).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(open).toHaveCount(0);
    await expect(opener).toBeFocused();
  });
}

test("a list that cannot be had says why, and not that nothing matches", async ({ page }) => {
  await give(page, DOT);
  await expect(title(page)).toHaveText("DOT.TGA");
  await refuse(page, "list");
  await searchBox(page).fill("dot");
  // The cause is the engine's own complaint about the unknown question.
  await expect(page.locator(".sidebar .pad")).toContainText("undefined");
});

test("a pick that fails says so", async ({ page }) => {
  await button(page, "Sample").click();
  await drawn(page);
  await refuse(page, "prefer");
  await page.getByLabel("files have this name").first().selectOption({ index: 1 });
  await expect(page.getByRole("alert")).toContainText("That file could not be picked.");
});

test("the overview of a folder with one scene leads straight to it", async ({ page }) => {
  await page.locator("#open-folder").setInputFiles(sample("LIGHTWAVE"));
  await button(page, "Open orrery.lws").press("Enter");
  await expect(title(page)).toHaveText("orrery.lws");
});
