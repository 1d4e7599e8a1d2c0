// A workspace outlasts its tab, and stays apart from the others.

import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { readTree } from "../../scripts/sample.mjs";
import { root } from "../../scripts/shell.mjs";
import { sample, zipOf } from "../support/inputs.mjs";
import { allowReading, drop } from "../support/site.mjs";
import { expectAccessible } from "./accessibility.mjs";
import { change, copyOfSample, storedFile, writeFolder } from "./disk.mjs";
import {
  allKept,
  answerPickerWith,
  expectNotes,
  mark,
  pick,
  reopen,
  secondTab,
  show,
  standing,
  stored,
  test,
  unmark,
  workspaces,
  wouldAsk,
} from "./keeping.mjs";
import {
  button,
  download,
  expect,
  fileCount,
  give,
  goTo,
  linkOf,
  noteOnScreen,
  numbered,
  openSample,
  openSampleModel,
  reportOf,
  tile,
  title,
} from "./kit.mjs";
import { colourTable } from "./writers.mjs";

const NOTHING = { heads: [], listings: [], notes: [], packs: [], reserve: [] };
const storedView = (page) => expect.poll(async () => (await stored(page)).heads[0].view);

test("after a restart one click brings back the files, the view and the choices", async ({ restart }) => {
  const folder = copyOfSample();
  writeFolder(folder, { "more.zip": zipSync({ "A.GAT": colourTable("red") }), "empty.txt": "" });
  let page = await restart();
  await pick(page, folder);
  await give(page, { "B.GAT": colourTable("tan"), "theirs.json": storedFile("v1-workspace.json") });
  await expect(page.getByText("added 7 entries")).toBeVisible();
  await mark(page, "body", "Too dark?");
  await page.getByLabel("Search", { exact: true }).fill("warden");
  const before = await reportOf(page);
  await allKept(page);
  await storedView(page).toMatchObject({ list: { search: "warden" } });
  expect(await wouldAsk(page)).toBe(false);

  rmSync(folder, { recursive: true });
  page = await restart();
  await expect(workspaces(page)).toContainText(/8 notes and choices.*copies of files \(\d+ KB\)/);
  await reopen(page, "pod, B.GAT");
  await expect(title(page)).toHaveText("body");
  await expect(noteOnScreen(page)).toHaveText("Too dark?");
  await expect(page.getByLabel("Search", { exact: true })).toHaveValue("warden");
  expect(await reportOf(page)).toEqual(before);
});

test("a listing of several pages comes back whole", async ({ page }) => {
  const names = numbered(4100, (at) => `${at}.GAT`);
  const files = Object.fromEntries(names.map((name) => [name, colourTable("red")]));
  await give(page, { "many.zip": Buffer.from(zipSync(files)) });
  const before = await reportOf(page);
  await allKept(page);
  expect((await stored(page)).listings).toHaveLength(3);
  await page.reload();
  await reopen(page, "many.zip");
  await expect(fileCount(page)).toHaveText("4,100 files");
  expect(await reportOf(page)).toEqual(before);
});

test("a zip comes back, with the archive that it was compared with", async ({ page }) => {
  const zip = (colour) => Buffer.from(zipSync({ "A.GAT": colourTable(colour), "B.GAT": Buffer.from("") }));
  await give(page, { "old.zip": zip("red") });
  await button(page, "Compare with another archive").click();
  await page.locator("#other-zip").setInputFiles({ name: "new.zip", mimeType: "", buffer: zip("tan") });
  const summary = await page.locator(".diff-summary > p").textContent();
  await allKept(page);
  await storedView(page).toMatchObject({ diff: {} });
  await page.reload();
  await reopen(page, "old.zip");
  await expect(page.locator(".diff-summary > p")).toHaveText(summary);
});

test.describe("a dropped folder", () => {
  async function dropAndRestart(restart, folder) {
    const page = await restart();
    await drop(page, folder);
    await expect(title(page)).toContainText("resolve");
    await mark(page, "body", "Too dark?");
    await allKept(page);
    await storedView(page).toMatchObject({ address: { part: "material:body" } });
    return restart();
  }

  test("is not copied, and comes back as it now is", async ({ restart, site }) => {
    const folder = writeFolder(copyOfSample(), { "A.GAT": colourTable("red"), "B.GAT": colourTable("red") });
    const page = await dropAndRestart(restart, folder);
    await expect(workspaces(page)).toContainText("the location of pod on your disk");
    expect((await stored(page)).packs).toEqual([]);
    change(join(folder, "A.GAT"), colourTable("tan"));
    renameSync(join(folder, "B.GAT"), join(folder, "C.GAT"));
    await allowReading(page, site, folder);
    await reopen(page, "pod");
    await expect(noteOnScreen(page)).toHaveText("Too dark?");
    await expect(page.locator(".message")).toContainText("1 file changed, 1 added, 1 removed.");
    await goTo(page, { address: { path: "A.GAT" } });
    await expect(tile(page, "tan")).toBeVisible();
  });

  test("keeps the files whose names its handle hides", async ({ restart, site }) => {
    const hidden = [
      "AUX.GAT",
      "com1.a.GAT",
      "a:b.GAT",
      "x.lnk",
      "desktop.ini",
      "Thumbs.db",
      "nul/A.GAT",
      "x.",
    ];
    const listed = ["AUX1.GAT", "a b.GAT", "é.GAT", "x.ini", "x.db", "LONGNA~1.GAT"];
    const files = Object.fromEntries([...hidden, ...listed].map((name) => [name, colourTable("red")]));
    const folder = writeFolder(copyOfSample(), files);
    const page = await dropAndRestart(restart, folder);
    expect((await stored(page)).packs).toEqual([colourTable("red").length * hidden.length]);
    await allowReading(page, site, folder);
    await reopen(page, "pod");
    await expect(fileCount(page)).toHaveText(`${readTree(folder).length} files`);
    await button(page, "Refresh").click();
    await expect(page.getByText("Nothing has changed on disk.")).toBeVisible();
  });

  test("keeps its notes if permission to read it is refused", async ({ restart }) => {
    const folder = copyOfSample();
    const page = await dropAndRestart(restart, folder);
    const before = await stored(page);
    await page.evaluate(() => {
      FileSystemHandle.prototype.requestPermission = async (options) => {
        window.asked = options;
        return "denied";
      };
    });
    await button(page, "Reopen pod").click();
    await expect(page.getByRole("alert")).toContainText("no permission to read pod");
    expect(await page.evaluate(() => window.asked)).toEqual({ mode: "read" });
    expect(await stored(page)).toEqual(before);
    await drop(page, folder);
    await expect(page.getByText("Brought back 1 note or choice")).toBeVisible();
    await expectNotes(page, ["Too dark?"]);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("can be pointed to once it has moved", async ({ restart, site }, info) => {
    const folder = copyOfSample();
    const page = await dropAndRestart(restart, folder);
    await allowReading(page, site, folder);
    renameSync(folder, info.outputPath("moved"));
    await button(page, "Reopen pod").click();
    await expect(page.getByRole("alert")).toContainText("pod is no longer where it was");
    await answerPickerWith(page, info.outputPath("moved"));
    await button(page, "Choose the folder").click();
    await expect(noteOnScreen(page)).toHaveText("Too dark?");
    await allKept(page);
    await page.reload();
    await allowReading(page, site, info.outputPath("moved"));
    await reopen(page, "pod");
  });
});

test.describe("workspaces stay apart", () => {
  test("a second archive has its own, and the first is known when it is given again", async ({
    page,
  }, info) => {
    const first = copyOfSample();
    await pick(page, first);
    await mark(page, "body", "Too dark?");
    await allKept(page);
    await button(page, "Close all").click();
    await button(page, "Undo").click();
    await expect(title(page)).toHaveText("body");
    await expectNotes(page, ["Too dark?"]);
    await button(page, "Close all").click();
    await pick(page, writeFolder(info.outputPath("gauges"), { "A.GAT": colourTable("red"), "B.GAT": "" }));
    await allKept(page);
    await expect(page.locator(".decisions")).toHaveCount(0);
    const { packs } = await stored(page);

    await page.reload();
    await expect(workspaces(page)).toHaveText([/^gauges2 files, no notes/, /^pod.*1 note or choice/]);
    await pick(page, first);
    await expectNotes(page, ["Too dark?"]);
    await allKept(page);
    expect(await stored(page)).toMatchObject({ heads: { length: 2 }, packs });

    await standing(page).click();
    await button(page, "Reopen gauges").click();
    await expect(fileCount(page)).toHaveText("2 files");
    await expect(page.locator(".decisions")).toHaveCount(0);
    expect((await stored(page)).heads.map(({ notes }) => notes).sort()).toEqual([0, 1]);
  });

  test("another version of an archive is offered the notes", async ({ page }) => {
    await pick(page, copyOfSample());
    await mark(page, "body", "Too dark?");
    await allKept(page);
    await page.reload();
    await pick(page, copyOfSample("pod 2"));
    await expectNotes(page, []);
    await button(page, "Use them here").click();
    await expectNotes(page, ["Too dark?"]);
    await expect.poll(async () => (await stored(page)).heads.map(({ notes }) => notes)).toEqual([1, 1]);
  });

  for (const form of [undefined, "They have the files"])
    test(`a link's files and choices are not stored${form ? ", even if it shows the user's own" : ""}`, async ({
      page,
      site,
      stranger,
    }) => {
      const sender = await stranger(site.url);
      await pick(sender, sample());
      await give(sender, { "theirs.json": storedFile("v1-workspace.json") });
      await expect(title(sender)).toContainText("only a substitute");
      await show(sender, "scorch");
      const link = await linkOf(sender, form);

      await pick(page, copyOfSample());
      await mark(page, "body", "Too dark?");
      await allKept(page);
      const { notes, listings, packs } = await stored(page);
      await page.goto(link);
      await expect(page.locator(".card.substituted")).toBeVisible();
      await openSampleModel(page);
      await allKept(page);
      await button(page, "Close all").click();
      await expect(workspaces(page)).toHaveCount(1);
      const after = await stored(page);
      expect([after.notes, after.listings, after.packs]).toEqual([notes, listings, packs]);
    });

  test("the sample is stored only once something in it is marked", async ({ page }) => {
    await openSample(page);
    expect(await stored(page)).toEqual(NOTHING);
    await mark(page, "body", "Too dark?");
    await allKept(page);
    await page.reload();
    await reopen(page, "The sample");
    await expectNotes(page, ["Too dark?"]);
  });

  test("a hosted archive is named after its file, and its link offers the notes", async ({ page, site }) => {
    site.routes.set("/pod.zip", (response) => response.end(zipOf(sample())));
    await page.goto(`${site.url}#url=/pod.zip`);
    await expect(title(page)).toContainText("resolve");
    await mark(page, "body", "Too dark?");
    await allKept(page);
    await page.goto("about:blank");
    await page.goto(`${site.url}#url=/pod.zip`);
    await expect(page.getByText("1 note or choice on pod.zip")).toBeVisible();
    await button(page, "Use them here").click();
    await expectNotes(page, ["Too dark?"]);
    await allKept(page);
    expect((await stored(page)).heads).toHaveLength(1);
  });

  test("a link's files come back apart from the user's, once one of them is marked", async ({ page }) => {
    await pick(page, copyOfSample());
    await openSampleModel(page);
    await page.keyboard.press("m");
    await button(page, "Checked").click();
    await expect.poll(async () => (await stored(page)).packs).toHaveLength(2);
    const before = await reportOf(page);
    await page.reload();
    await reopen(page, "pod, The sample");
    expect(await reportOf(page)).toEqual(before);
  });

  test("only those without notes make way for newer ones", async ({ page }) => {
    await pick(page, copyOfSample());
    await mark(page, "body", "Too dark?");
    for (const number of [1, 2, 3, 4, 5, 6]) {
      await button(page, "Close all").click();
      await give(page, { [`${number}.GAT`]: colourTable("red") });
      await allKept(page);
    }
    await button(page, "Close all").click();
    await expect(workspaces(page).locator("strong")).toHaveText([
      "6.GAT",
      "5.GAT",
      "4.GAT",
      "3.GAT",
      "2.GAT",
      "pod",
    ]);
  });
});

test.describe("two tabs", () => {
  async function twoTabs(page) {
    await pick(page, copyOfSample());
    await mark(page, "body", "first");
    await allKept(page);
    const tab = await secondTab(page);
    await reopen(tab, "pod");
    return tab;
  }

  test("each get the other's marks and un-marks, and both keep their files", async ({ page }) => {
    const tab = await twoTabs(page);
    await Promise.all([mark(page, "scorch", "left"), mark(tab, "joint", "right")]);
    await unmark(tab, "body");
    for (const each of [page, tab]) await expectNotes(each, ["left", "right"]);
    await give(page, { "A.GAT": colourTable("red") });
    await give(tab, { "B.GAT": colourTable("tan") });
    await expect.poll(async () => (await stored(page)).packs.length).toBe(3);
    await page.reload();
    await page.getByRole("button", { name: /^Reopen/ }).click();
    await expect(fileCount(page)).toHaveText(`${readTree(sample()).length + 2} files`);
    await expectNotes(page, ["left", "right"]);
  });

  test("lose and bring back nothing when one has not heard of the other's changes", async ({ page }) => {
    const tab = await twoTabs(page);
    await tab.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
    await unmark(tab, "body");
    await mark(tab, "scorch", "right");
    await mark(page, "scorch", "left");
    await expect(noteOnScreen(page)).toHaveText(/left\s+right/);
    await expect.poll(async () => (await stored(page)).notes[0]).not.toContain("first");
    await expect(noteOnScreen(tab)).toContainText("left");
  });

  test("what one forgets stays open in the other, and is stored again only on request", async ({ page }) => {
    const tab = await twoTabs(page);
    await button(tab, "Close all").click();
    await button(tab, "Forget pod").click();
    await expect(page.getByText("no longer kept on this device")).toBeVisible();
    await mark(page, "scorch", "later");
    expect(await wouldAsk(page)).toBe(true);
    expect(await stored(page)).toEqual(NOTHING);
    await button(page, "Keep it again").click();
    await allKept(page);
    await reopen(tab, "pod");
    await expectNotes(tab, ["first", "later"]);
  });
});

test("where storage is refused the page says so, works on, and asks before notes are lost", async ({
  site,
  stranger,
}) => {
  const refuse = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  };
  const page = await stranger(site.url, (page) => page.addInitScript(refuse));
  await expect(page.getByText("The browser lets this page store nothing.")).toBeVisible();
  await pick(page, sample());
  expect(await wouldAsk(page)).toBe(false);
  await mark(page, "body", "Too dark?");
  expect(await wouldAsk(page)).toBe(true);
  await button(page, "Close all").click();
  await pick(page, sample());
  await expectNotes(page, ["Too dark?"]);
  await download(page, button(page, "Save them to a file"));
  await expect.poll(() => wouldAsk(page)).toBe(false);
});

test("a page on disk keeps the notes but no copies, and an embed keeps nothing", async ({
  site,
  stranger,
}) => {
  const page = await stranger(pathToFileURL(join(root, "dist/texeltrace.html")).href);
  await pick(page, sample());
  await mark(page, "body", "Too dark?");
  await expect(standing(page)).toHaveText("Partly kept");
  await expect.poll(() => wouldAsk(page)).toBe(false);
  expect((await stored(page)).packs).toEqual([]);
  await page.reload();
  await page.getByRole("button", { name: /^Reopen/ }).click();
  await expect(page.getByRole("alert")).toContainText("Drop the folder or files here again");
  await pick(page, sample());
  await expectNotes(page, ["Too dark?"]);

  const embed = await stranger(`${site.url}?embed#sample`);
  await expect(embed.locator("canvas.scene")).toBeVisible();
  expect(await embed.evaluate(() => indexedDB.databases())).toEqual([]);
});

for (const [width, colorScheme] of [
  [1280, "light"],
  [390, "dark"],
])
  test(`what is stored is listed and forgotten by keyboard, at ${width} px`, async ({ page }) => {
    async function expectFitting() {
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
    }
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
    await pick(page, copyOfSample());
    await mark(page, "body", "Too dark?");
    await allKept(page);
    await page.waitForFunction(() => window.hasAsked);
    await page.reload();
    await give(page, { [`<b>${"long".repeat(20)}.GAT`]: colourTable("red") });
    await allKept(page);
    await page.keyboard.press("f");
    await expectFitting();
    await standing(page).press("Enter");
    await expect(workspaces(page)).toHaveCount(2);
    await expectFitting();
    await page.reload();
    await expect(workspaces(page)).toHaveCount(2);
    await expectFitting();

    await button(page, "Forget everything").press("Enter");
    await expect(workspaces(page)).toHaveCount(0);
    expect(await stored(page)).toEqual(NOTHING);
    await button(page, "Keep the notes after all").press("Enter");
    await expect(workspaces(page)).toHaveCount(1);
    await pick(page, copyOfSample());
    await expectNotes(page, ["Too dark?"]);
  });
