// Ways to restart the browser, to work on a kept workspace, and to look at what is stored.

import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.mjs";
import { drop } from "../support/site.mjs";
import { test as base, button, expect, fileCount, goTo, title } from "./kit.mjs";

export const test = base.extend({
  /** Starts the browser on a profile that lasts for the test, after closing it if it runs. */
  restart: async ({ site }, use, info) => {
    const errors = [];
    let context;
    await use(async () => {
      await context?.close();
      context = await chromium.launchPersistentContext(info.outputPath("profile"), await chromiumOptions());
      context.on("weberror", (error) => errors.push(error.error().message));
      const page = await context.newPage();
      await page.goto(site.url);
      return page;
    });
    await context?.close();
    expect(errors).toEqual([]);
  },
});

export const material = (name) => ({ path: "VIDEO/MAT/WARDEN.BMF", part: `material:${name}` });
export const workspaces = (page) => page.locator(".kept li");
export const standing = (page) => page.locator(".kept-bar button").first();

export const wouldAsk = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

export async function allKept(page) {
  await expect(standing(page)).toHaveText("Kept on this device");
  await expect.poll(() => wouldAsk(page)).toBe(false);
}

/** Through the plain input, which gives no handle. */
export async function pick(page, folder) {
  await page.locator("#open-folder").setInputFiles(folder);
  await expect(fileCount(page)).toBeAttached();
}

export async function show(page, name) {
  await goTo(page, { address: material(name) });
  await expect(title(page)).toHaveText(name);
}

export async function mark(page, name, note) {
  await show(page, name);
  await page.keyboard.press("m");
  await page.getByLabel("Note", { exact: true }).fill(note);
  await page.getByRole("dialog").getByRole("button", { name: "To ask about" }).press("Enter");
  await expect(page.locator(".titlebar").getByRole("button", { name: "To ask about" })).toBeVisible();
}

export async function unmark(page, name) {
  await show(page, name);
  await page.keyboard.press("m");
  await button(page, "Remove mark and note").click();
  await expect(page.locator(".titlebar").getByRole("button", { name: "To ask about" })).toBeHidden();
}

export async function expectNotes(page, notes) {
  await goTo(page, {});
  await expect(title(page)).toContainText("resolve");
  await expect
    .poll(async () => (await page.locator(".decisions .users-note").allTextContents()).sort())
    .toEqual(notes);
}

export async function reopen(page, name) {
  await button(page, `Reopen ${name}`).press("Enter");
  await expect(fileCount(page)).toBeAttached();
}

export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/** Every value in the database, by store. A blob is given as its size. */
export const stored = (page) =>
  page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("texeltrace"));
    const all = {};
    for (const name of database.objectStoreNames) {
      const values = await answer(database.transaction(name).objectStore(name).getAll());
      all[name] = values.map((value) => (value instanceof Blob ? value.size : value));
    }
    database.close();
    return JSON.parse(JSON.stringify(all));
  });

/** Writes a database from its records: by store, pairs of key and value. A pack is given in base64. */
export async function install(page, site, records, version = 1) {
  site.routes.set("/blank", (response) => response.end("<!doctype html>"));
  await page.goto(`${site.origin}/blank`);
  await page.evaluate(
    async ([records, version]) => {
      await new Promise((resolve) => (indexedDB.deleteDatabase("texeltrace").onsuccess = resolve));
      const request = indexedDB.open("texeltrace", version);
      request.onupgradeneeded = () => {
        for (const [name, pairs] of Object.entries(records)) {
          const store = request.result.createObjectStore(name);
          for (const [key, value] of pairs)
            store.put(name === "packs" ? new Blob([Uint8Array.fromBase64(value)]) : value, key);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    [records, version],
  );
  await page.goto(site.url);
}

/** Leaves the site this many bytes in all, or as many as the disk has. */
export async function quotaSetter(page, { origin }) {
  const session = await page.context().newCDPSession(page);
  return (quotaSize) => session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
}

/** A headless browser cannot show its picker either, so a drop that the page does not see gives the handle. */
export async function answerPickerWith(page, folder) {
  await page.evaluate(() => {
    const take = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      document.body.classList.remove("dropping");
      const handle = event.dataTransfer.items[0].getAsFileSystemHandle();
      window.showDirectoryPicker = ({ mode }) => mode === "read" && handle;
    };
    addEventListener("drop", take, { capture: true, once: true });
  });
  await drop(page, folder);
}
