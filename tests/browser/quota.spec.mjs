// A workspace on a disk that is full.

import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { readTree } from "../../scripts/sample.mjs";
import { change, copyOfSample, writeFolder } from "./disk.mjs";
import {
  allKept,
  expectNotes,
  mark,
  pick,
  quotaSetter,
  reopen,
  standing,
  stored,
  test,
  wouldAsk,
} from "./keeping.mjs";
import { button, expect, fileCount, give, row } from "./kit.mjs";
import { colourTable } from "./writers.mjs";

test.describe("a full disk", () => {
  test("keeps the notes before the copies, and names what it lacks", async ({ restart, site }) => {
    const folder = copyOfSample();
    let page = await restart();
    await (await quotaSetter(page, site))(4e6);
    await pick(page, folder);
    await allKept(page);
    await give(page, { "BIG.BIN": randomBytes(5e6) });
    await expect(page.getByRole("alert")).toContainText(
      "1 file will have to be dropped again after a reload. The browser has no room",
    );
    await expect(standing(page)).toHaveText("Partly kept");
    await mark(page, "body", "Too dark?");
    await expect.poll(() => wouldAsk(page)).toBe(false);

    page = await restart();
    await reopen(page, "pod, BIG.BIN");
    await expect(page.getByRole("alert")).toContainText("no copy of 1 file");
    await expect(fileCount(page)).toHaveText(`${readTree(folder).length} files`);
    await expectNotes(page, ["Too dark?"]);
  });

  test("copies the rest when asked again, but for a file that has changed meanwhile", async ({
    restart,
    site,
  }, info) => {
    const files = { "A.GAT": colourTable("red"), "B.GAT": colourTable("red"), "BIG.BIN": randomBytes(5e6) };
    const folder = writeFolder(info.outputPath("pod"), files);
    const page = await restart();
    const setQuota = await quotaSetter(page, site);
    await setQuota(4e6);
    await pick(page, folder);
    await expect(page.getByRole("alert")).toContainText("3 files will have to be dropped again");
    change(join(folder, "A.GAT"), colourTable("tan"));
    await setQuota(undefined);
    await standing(page).click();
    await button(page, "Try again").click();
    await expect(page.getByRole("dialog")).toContainText(
      /1 file will have to be dropped again.*changed on disk/,
    );
    await page.reload();
    await reopen(page, "pod");
    await expect(fileCount(page)).toHaveText("2 files");
    await expect(page.locator(".problem pre")).toHaveText("A.GAT");
  });

  /** A browser holds on to how much room there is, so the disk fills between two visits. */
  async function reopenWithRoom(restart, site, room) {
    let page = await restart();
    await pick(page, copyOfSample());
    await mark(page, "body", "first");
    await allKept(page);
    const { usage } = await page.evaluate(() => navigator.storage.estimate());
    page = await restart();
    const setQuota = await quotaSetter(page, site);
    await setQuota(Math.max(1, usage + room));
    await reopen(page, "pod");
    return { page, setQuota };
  }

  test("gives notes the room that was held back for them", async ({ restart, site }) => {
    const { page } = await reopenWithRoom(restart, site, -200_000);
    await mark(page, "scorch", "second");
    await expect
      .poll(() => stored(page))
      .toMatchObject({ heads: [{ notes: 2 }], reserve: [], packs: { length: 1 } });
  });

  test("leaves what was stored whole, guards the rest, and stores it once there is room", async ({
    restart,
    site,
  }) => {
    const { page, setQuota } = await reopenWithRoom(restart, site, -1e9);
    const { notes, packs } = await stored(page);
    await mark(page, "scorch", "second");
    await expect(page.getByText("Your latest notes and choices are only in this tab")).toBeVisible();
    expect(await stored(page)).toMatchObject({ notes, packs });
    expect(await wouldAsk(page)).toBe(true);
    await setQuota(undefined);
    await expect.poll(() => wouldAsk(page)).toBe(false);
    await expect(page.getByText("only in this tab")).toBeHidden();
    await page.reload();
    await reopen(page, "pod");
    await expectNotes(page, ["first", "second"]);
  });
});

test("forgetting the open workspace gives its room back", async ({ restart }) => {
  const page = await restart();
  const used = () => page.evaluate(async () => (await navigator.storage.estimate()).usageDetails.indexedDB);
  await give(page, { "BIG.BIN": randomBytes(5e6) });
  await allKept(page);
  expect(await used()).toBeGreaterThan(5e6);
  await standing(page).click();
  await button(page, "Forget BIG.BIN").click();
  await expect(standing(page)).toHaveText("Not kept");
  await expect.poll(used).toBeLessThan(2e5);
  await expect(row(page, "BIG.BIN")).toBeAttached();
});
