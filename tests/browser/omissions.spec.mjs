// The page leaves nothing out without saying so.

import { zipSync } from "fflate";
import { button, expect, give, numbered, openByName, test, title } from "./kit.mjs";
import { imageLayer, squares, tga } from "./writers.mjs";

test("no problem pushes an earlier one off the screen", async ({ page }) => {
  for (const version of [2, 3, 4, 5, 6, 7]) {
    await page.evaluate((hash) => location.assign(hash), `#v=${version}`);
    await expect(page.getByRole("alert").first()).toContainText(`version ${version}`);
  }
  await expect(page.getByRole("alert")).toHaveCount(6);
});

test("a long line of text says how much more there is", async ({ page }) => {
  await give(page, { "A.GAT": `[colors]\n;${"x".repeat(2498)}\nred=1\n` });
  await expect(title(page)).toHaveText("A.GAT");
  await button(page, "Bytes").click();
  await expect(page.locator(".hex .line").nth(1)).toContainText("and 500 bytes more");
});

test("a view says how many chains and findings it does not list", async ({ page }) => {
  const groups = numbered(900, (at) => `linelist=group${at} a b\n`).join("");
  await give(page, {
    "A.GIM": `[vertices]\na=0,0,0\nb=1,0,1\n[level0]\n${groups}`,
    "GAUGE.GAT": "[groups]\n[colors]\n",
  });
  await openByName(page, "A.GIM");
  const countIn = async (region, noun) => {
    const text = await page
      .locator(region)
      .getByText(new RegExp(`more ${noun}`))
      .textContent();
    return Number.parseInt(text, 10);
  };
  const moreChains = await countIn(".chains", "chains");
  expect(moreChains + (await page.locator(".chain").count())).toBe(900);
  const moreFindings = await countIn(".details", "findings");
  expect(moreFindings + (await page.locator(".finding").count())).toBe(900);
});

test("a menu of namesakes says how many it does not list", async ({ page }) => {
  const woods = numbered(1100, (at) => [`${at}/wood.tga`, tga(1, [[at % 256, at >> 8, 0]])]);
  const table = squares([{ surface: imageLayer({ order: 0 }) }], ["wood.tga"]);
  await give(page, { "all.zip": zipSync({ ...Object.fromEntries(woods), "table.lwo": table }) });
  await openByName(page, "table.lwo");
  const options = page.getByLabel("1,100 files have this name").locator("option");
  await expect(options.last()).toContainText("more that fit less well");
  await expect(options.last()).toContainText(`and ${1100 - ((await options.count()) - 1)} more`);
});
