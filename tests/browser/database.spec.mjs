// What an earlier or a later release has stored.

import { storedFile } from "./disk.mjs";
import { allKept, install, reopen, standing, stored, test } from "./keeping.mjs";
import { button, download, expect, fileCount, give, goTo, noteOnScreen, tile } from "./kit.mjs";
import { colourTable } from "./writers.mjs";

const V1 = JSON.parse(storedFile("v1-database.json"));

test.describe("the stored format", () => {
  const [[id, head]] = V1.heads;

  test("version 1 opens whole", async ({ page, site }) => {
    await install(page, site, V1);
    await reopen(page, head.name);
    await expect(fileCount(page)).toHaveText("4 files");
    await expect(tile(page, "zipped")).toBeVisible();
    await expect(noteOnScreen(page)).toHaveText("Which palette?");
    for (const [path, colour] of [
      ["A.GAT", "plain"],
      ["more.zip/B.GAT", "nested"],
      ["D.GAT", "loose"],
    ]) {
      await goTo(page, { address: { path } });
      await expect(tile(page, colour)).toBeVisible();
    }
  });

  const UNREADABLE = {
    "a later head": { heads: [[id, { ...head, version: 2 }]] },
    "later notes": { notes: [[id, '{"texeltraceWorkspace":2}']] },
    "a damaged listing": { listings: [[[id, 0], { files: 7 }]] },
  };
  for (const [what, records] of Object.entries(UNREADABLE))
    test(`a workspace with ${what} is refused, and left as it is`, async ({ page, site }) => {
      await install(page, site, { ...V1, ...records });
      const before = await stored(page);
      if (!records.heads) await button(page, `Reopen ${head.name}`).click();
      await expect(page.getByText(/A newer Texeltrace|update Texeltrace/)).toBeVisible();
      const saved = await download(page, page.getByRole("button", { name: /^Save notes/ }));
      expect(saved.bytes.toString()).toBe(before.notes[0]);
      await give(page, { "E.GAT": colourTable("red") });
      await allKept(page);
      const after = await stored(page);
      for (const [store, values] of Object.entries(before))
        expect(after[store]).toEqual(expect.arrayContaining(values));
    });

  test("a later database is left as it is", async ({ page, site }) => {
    await install(page, site, V1, 2);
    await expect(page.getByText("Nothing will be kept after a reload. A newer Texeltrace")).toBeVisible();
    await give(page, { "E.GAT": colourTable("red") });
    await expect(standing(page)).toHaveText("Not kept");
    expect((await stored(page)).heads).toEqual([head]);
  });
});
