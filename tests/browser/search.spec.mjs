// A search finds whatever the page shows by that name.

import { button, expect, openFile, openSample, searchBox, test, title } from "./kit.mjs";

const names = (page) => page.locator(".sidebar .entry .name");
const search = (page, text) => searchBox(page).fill(text);

test.beforeEach(({ page }) => openSample(page));

test("materials, missing maps, patterns, DOS paths and labels are found", async ({ page }) => {
  const found = {
    "warden:crest": ["crest", "crest"],
    "*.bsl": ["WARDEN.BSL"],
    "VIDEO\\TEX": ["HAZARD.VTX", "WARDEN.BSL", "HAZARD.TGA"],
    "weapons.bmf": [/^weapons:/],
    "crest.tga": ["slice 2"],
  };
  for (const [text, expected] of Object.entries(found)) {
    await search(page, text);
    await expect(names(page)).toHaveText(expected);
  }
  await expect(page.locator(".entry .note")).toHaveText("crest.tga, in VIDEO/TEX/WARDEN.BSL");
});

test("“Users of” is searched by model, and narrowed to the models", async ({ page }) => {
  await openFile(page, "WARDEN.BSL");
  await page.getByRole("button", { name: /^List all/ }).click();
  await search(page, "warden.bgf crest");
  await expect(names(page)).toHaveText(["warden:crest"]);
  await search(page, "geo");
  await expect(names(page).first()).toContainText("warden:");
  await button(page, "Models").click();
  await expect(names(page)).toHaveText(["WARDEN.BGF"]);
  await names(page).click();
  await expect(title(page)).toHaveText("WARDEN.BGF");
});
