// Zips in folders and in other zips, and the names of their members.

import { readFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { writeFolder } from "./disk.mjs";
import { button, expect, exported, give, killWorker, openByName, reportOf, test, title } from "./kit.mjs";
import { respelled, tga } from "./writers.mjs";

const hud = () => readFileSync(sample("GAUGE/ADPAL.PCC"));

const folderOf = (info, files) => writeFolder(info.outputPath("archive"), files);

async function picturePaths(page) {
  const { bytes } = await exported(page, "All pictures as a zip");
  return Object.keys(unzipSync(bytes)).sort();
}

const ways = {
  dropped: drop,
  picked: (page, folder) => page.locator("input[webkitdirectory]").setInputFiles(folder),
};
for (const [how, open] of Object.entries(ways)) {
  test(`zips in a ${how} folder are opened, but not documents or what macOS adds`, async ({ page }, info) => {
    const plain = zipSync({ "A.PCC": hud() });
    const folder = folderOf(info, {
      "disks/a.zip": zipSync({ "DISK1.ZIP": plain, "B.PCC": hud(), "._B.PCC": new Uint8Array(9) }),
      "SETUP.EXE": Buffer.concat([Buffer.from("MZ"), Buffer.alloc(9000), plain]),
      "notes.docx": plain,
      "._C.PCC": "attributes",
      "__MACOSX/C.PCC": "attributes",
    });
    await open(page, folder);
    await expect(title(page)).toContainText("4 files");
    expect(await picturePaths(page)).toEqual([
      "SETUP.EXE/A.PCC.png",
      "disks/a.zip/B.PCC.png",
      "disks/a.zip/DISK1.ZIP/A.PCC.png",
    ]);
  });
}

test("a folder without zips does not load the codecs", async ({ page }, info) => {
  const folder = folderOf(info, {
    "A.PCC": hud(),
    "notes.txt": "notes",
    "notes.docx": zipSync({ a: hud() }),
  });
  // An idle page loads them once it is stored for use offline, which this one never is.
  await page.addInitScript(() => {
    navigator.serviceWorker.register = () => new Promise(() => {});
  });
  await page.reload();
  const worker = page.workers()[0] ?? (await page.waitForEvent("worker"));
  await worker.evaluate(() => {
    const { fetch } = self;
    self.fetch = (url) => {
      self.hasFetchedCodecs ||= String(url).includes("codecs");
      return fetch(url);
    };
  });
  const hasFetchedCodecs = () => worker.evaluate(() => self.hasFetchedCodecs === true);
  await drop(page, folder);
  await expect(title(page)).toContainText("3 files");
  expect(await hasFetchedCodecs()).toBe(false);
  await give(page, { "a.zip": zipSync({ "B.PCC": hud() }) });
  await expect.poll(hasFetchedCodecs).toBe(true);
});

test("a new worker reads members of inner zips again", async ({ page }, info) => {
  const nested = (name) => zipSync({ "inner.zip": zipSync({ [name]: hud() }) });
  await drop(page, folderOf(info, { "a.zip": nested("A.PCC"), "b.zip": nested("B.PCC") }));
  await expect(title(page)).toContainText("2 files");
  await killWorker(page);
  expect(await picturePaths(page)).toEqual(["a.zip/inner.zip/A.PCC.png", "b.zip/inner.zip/B.PCC.png"]);
});

test("a repeated entry is named, and a zip that lies too deep names the limit", async ({ page }) => {
  let deep = zipSync({ "A.PCC": hud() });
  for (let depth = 1; depth < 8; depth++) deep = zipSync({ [depth === 1 ? "last.zip" : "z.zip"]: deep });
  const zip = zipSync({ "ONE.PCC": hud(), "TWO.PCC": hud(), "z.zip": deep });
  await give(page, { "a.zip": respelled(zip, "TWO.PCC", "ONE.PCC") });
  await expect(title(page)).toContainText("2 files");
  await openByName(page, "ONE.PCC");
  await expect(page.locator(".finding", { hasText: "several entries of this name" })).toBeVisible();
  await openByName(page, "last.zip");
  await expect(page.locator(".finding")).toContainText("more than 8 zips one inside another");
});

test("a member is found by the bytes of its name, in any code page", async ({ page }) => {
  // The first two bytes are one Shift-JIS letter, whose second half is a backslash.
  const name = "\x95\\\x8E\xA6ch";
  const library = respelled(readFileSync(sample("VIDEO/MAT/WARDEN.BMF")), "scorch\0", `${name}\0`);
  const zip = zipSync({ "LIB.BMF": library, "scorch.tga": tga(1, [[255, 0, 0]]) });
  await give(page, { "a.zip": respelled(zip, "scorch.tga", `${name}.tga`) });
  await button(page, "Overview").click();
  const report = await reportOf(page);
  expect(report.chains.map(({ image }) => image)).toContain("ò\\Äªch.tga");
});
