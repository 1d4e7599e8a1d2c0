// The frame around every view: its theme, dialogs, keys and lists.

import { sample } from "../support/inputs.mjs";
import { button, drawn, expect, give, linkOf, searchBox, test, title } from "./kit.mjs";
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

test("a list that cannot be had says why, and not that nothing matches", async ({ page }) => {
  await give(page, DOT);
  await expect(title(page)).toHaveText("DOT.TGA");
  await refuse(page, "list");
  await searchBox(page).fill("dot");
  await expect(page.locator(".sidebar .pad")).toContainText("undefined");
});

test("a pick that fails says so", async ({ page }) => {
  await button(page, "Sample").click();
  await drawn(page);
  await refuse(page, "prefer");
  await page.getByLabel("files have this name").first().selectOption({ index: 1 });
  await expect(page.getByRole("alert")).toContainText("That file could not be picked.");
});

test("in an embed, the whole page's keys lead nowhere", async ({ page, stranger }) => {
  await give(page, DOT);
  await expect(title(page)).toHaveText("DOT.TGA");
  const link = await linkOf(page);
  const embed = await stranger(link.replace("#", "?embed#"));
  await embed.locator(".flat").press("h");
  await embed.keyboard.press("ArrowRight");
  await expect(embed.locator(".trace")).toContainText("(pinned)");
  await expect(title(embed)).toHaveText("DOT.TGA");
});

test("the overview of a folder with one scene leads straight to it", async ({ page }) => {
  await page.locator("#open-folder").setInputFiles(sample("LIGHTWAVE"));
  await button(page, "Open orrery.lws").press("Enter");
  await expect(title(page)).toHaveText("orrery.lws");
});
