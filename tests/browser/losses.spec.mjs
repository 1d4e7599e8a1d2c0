// Ordinary slips must not lose a note.

import { renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { drop } from "../support/site.mjs";
import { copyOfSample, writeFolder } from "./disk.mjs";
import {
  allKept,
  expectNotes,
  mark,
  pick,
  show,
  standing,
  stored,
  test,
  workspaces,
  wouldAsk,
} from "./keeping.mjs";
import {
  button,
  expect,
  give,
  goTo,
  noteOnScreen,
  numbered,
  openSample,
  title,
  whileWorkerIsBusy,
} from "./kit.mjs";

const TABLE = "[colors]\nred=1\n";

async function showFile(page, path) {
  await goTo(page, { address: { path } });
  await expect(title(page)).toHaveText(path.split("/").pop());
}

async function noteFile(page, path, note) {
  await showFile(page, path);
  await page.keyboard.press("m");
  await page.getByLabel("Note", { exact: true }).fill(note);
  await page.keyboard.press("Escape");
  await expect(noteOnScreen(page)).toHaveText(note);
  await allKept(page);
}

test("the browser asks before a reload while a note is being typed, and until it is stored", async ({
  page,
}) => {
  await pick(page, copyOfSample());
  await allKept(page);
  await show(page, "body");
  await page.keyboard.press("m");
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(await wouldAsk(page)).toBe(false);
  await page.getByLabel("Note", { exact: true }).fill("Too dark?");
  expect(await wouldAsk(page)).toBe(true);
  await whileWorkerIsBusy(page, async () => {
    await button(page, "Checked").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    expect(await wouldAsk(page)).toBe(true);
  });
  await allKept(page);
  expect((await stored(page)).notes[0]).toContain("Too dark?");
});

test("each of two workspaces that are forgotten in a row can have its notes back", async ({ page }) => {
  for (const name of ["A.GAT", "B.GAT"]) {
    await give(page, { [name]: TABLE });
    await expect(title(page)).toHaveText(name);
    await noteFile(page, name, `on ${name}`);
    await button(page, "Close all").click();
  }
  await button(page, "Forget A.GAT").click();
  await button(page, "Forget B.GAT").click();
  await expect(button(page, "Keep the notes after all")).toHaveCount(2);
  await button(page, "Keep the notes after all").last().click();
  await expect(workspaces(page)).toHaveText([/^A\.GATNo files, 1 note or choice/]);
});

test("a folder is offered its notes after a larger one has joined its workspace, each time it comes", async ({
  page,
}, info) => {
  const folder = copyOfSample();
  const names = numbered(40, (at) => `${at}.GAT`);
  const larger = writeFolder(
    info.outputPath("gauges"),
    Object.fromEntries(names.map((name) => [name, TABLE])),
  );
  await pick(page, folder);
  await mark(page, "body", "Too dark?");
  await pick(page, larger);
  await expect.poll(async () => (await stored(page)).heads[0].name).toBe("pod, gauges");
  for (const _visit of ["the offer is ignored", "it is taken"]) {
    await allKept(page);
    await page.reload();
    await pick(page, folder);
    await expect(page.getByText("1 note or choice on pod, gauges")).toBeVisible();
  }
  await button(page, "Use them here").click();
  await expectNotes(page, ["Too dark?"]);
});

test("a folder is offered its notes when it is opened beside the sample", async ({ page }, info) => {
  const folder = writeFolder(info.outputPath("gauges"), { "A.GAT": TABLE, "B.GAT": TABLE });
  await pick(page, folder);
  await allKept(page);
  await noteFile(page, "A.GAT", "Which red?");
  await page.reload();
  await openSample(page);
  await drop(page, folder);
  await button(page, "Use them here").click();
  await showFile(page, "gauges/A.GAT");
  await expect(noteOnScreen(page)).toHaveText("Which red?");
});

test("notes that have been forgotten are no longer offered", async ({ page }) => {
  await pick(page, copyOfSample());
  await mark(page, "body", "Too dark?");
  await allKept(page);
  await page.reload();
  await pick(page, copyOfSample("pod 2"));
  await expect(button(page, "Use them here")).toBeVisible();
  await standing(page).click();
  await button(page, "Forget pod").click();
  await page.keyboard.press("Escape");
  await expect(button(page, "Keep the notes after all")).toBeVisible();
  await expect(page.getByText("Use them here")).toHaveCount(0);
});

test("notes do not follow the tab into another workspace, however slow the worker is", async ({ page }) => {
  await give(page, { "A.GAT": TABLE });
  await allKept(page);
  await button(page, "Close all").click();
  await give(page, { "B.GAT": TABLE });
  await expect(title(page)).toHaveText("B.GAT");
  await noteFile(page, "B.GAT", "Which red?");
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const setsNotes = message.argumentList?.[0]?.value === "setWorkspace";
      window.wasDelayed ||= setsNotes;
      if (setsNotes) setTimeout(() => post.call(this, message, ...rest), 2000);
      else post.call(this, message, ...rest);
    };
  });
  await standing(page).click();
  await button(page, "Reopen A.GAT").click();
  await expect(title(page)).toHaveText("A.GAT");
  await allKept(page);
  expect(await page.evaluate(() => window.wasDelayed)).toBe(true);
  await expect(noteOnScreen(page)).toHaveCount(0);
  expect((await stored(page)).notes).toEqual([expect.stringContaining("Which red?")]);
});

test("Refresh tells of notes whose files are gone, and moves those of renamed files", async ({
  page,
}, info) => {
  const files = { "A.GAT": `${TABLE}\n`, "B.GAT": `${TABLE}\n\n`, "old/C.GAT": TABLE, "old/D.GAT": TABLE };
  const folder = writeFolder(info.outputPath("pod"), files);
  for (const path of Object.keys(files)) utimesSync(join(folder, path), 8e8, 8e8);
  await drop(page, folder);
  await allKept(page);
  await noteFile(page, "A.GAT", "renamed");
  await noteFile(page, "B.GAT", "deleted");
  await noteFile(page, "old/C.GAT", "moved");
  renameSync(join(folder, "A.GAT"), join(folder, "E.GAT"));
  rmSync(join(folder, "B.GAT"));
  renameSync(join(folder, "old"), join(folder, "new"));
  await button(page, "Refresh").click();
  await expect(page.getByText("3 notes and choices on files that are gone. 2 files may only")).toBeVisible();
  await button(page, "Move the notes").click();
  await expect.poll(async () => (await stored(page)).notes[0]).toMatch(/E\.GAT.*B\.GAT.*new\/C\.GAT/);
  await showFile(page, "E.GAT");
  await expect(noteOnScreen(page)).toHaveText("renamed");
  await showFile(page, "new/C.GAT");
  await expect(noteOnScreen(page)).toHaveText("moved");
});
