// What a link or a saved page gives away, and whether the dialog says so.

import { createHash } from "node:crypto";
import { drop } from "../support/site.mjs";
import { readLink, readSavedPage } from "./bundles.mjs";
import { writeFolder } from "./disk.mjs";
import { button, download, expect, linkOf, numbered, openByName, searchBox, test, title } from "./kit.mjs";
import { colourTable, imageLayer, squares, tga } from "./writers.mjs";

const pixel = (red) => tga(1, [[red, 0, 0]]);

const ASSETS = {
  "COLOURS.GAT": colourTable("red"),
  "maps/spare.tga": pixel(2),
  "maps/wood.tga": pixel(1),
  "table.lwo": squares([{ surface: imageLayer({ order: 0 }) }], ["wood.tga", "secret-notes.txt"]),
};
const PRIVATE = {
  "diary.txt": "PRIVATE diary",
  "secret-notes.txt": "PRIVATE notes",
  ".env": "PRIVATE token",
  ".backup/PRIVATE.tga": pixel(3),
};

const usedList = (page) => page.getByRole("group", { name: "This view uses" });
const listed = (list) => list.locator("li .name");

async function openFolder(page, info, files) {
  await drop(page, writeFolder(info.outputPath("project"), files));
  await expect(page.locator(".overview")).toBeVisible();
}

test("from the overview, a link and a saved page hold the assets and nothing else", async ({
  page,
}, info) => {
  await openFolder(page, info, { ...ASSETS, ...PRIVATE });
  const link = readLink(await linkOf(page));
  expect((await listed(usedList(page)).allTextContents()).sort()).toEqual(Object.keys(ASSETS));
  await expect(page.getByRole("button", { name: /^Save with all/ })).toHaveCount(0);
  await expect(page.getByRole("dialog")).toContainText("Left out: 4 other files.");
  const saved = readSavedPage((await download(page, button(page, "Save as page"))).bytes);
  for (const { paths, text } of [link, saved]) {
    expect(paths).toEqual(Object.keys(ASSETS));
    expect(text).not.toContain("PRIVATE");
  }
});

test("the short forms name no other file either", async ({ page }, info) => {
  await openFolder(page, info, { ...ASSETS, ...PRIVATE });
  const { view } = readLink(await linkOf(page, "They have the files"));
  const needs = Object.entries(ASSETS).map(([path, bytes]) => ({
    path,
    size: bytes.length,
    hash: createHash("sha256").update(bytes).digest("hex").slice(0, 16),
  }));
  expect(view.needs).toHaveLength(needs.length);
  expect(view.needs).toEqual(expect.arrayContaining(needs));
  await page.keyboard.press("Escape");
  expect(readLink(await linkOf(page, "The files are hosted", "./all.zip")).view.needs).toEqual([]);
});

test("the contact sheet shares only the pictures that it shows", async ({ page }, info) => {
  await openFolder(page, info, { ...ASSETS, ...PRIVATE });
  await button(page, "Contact sheet").click();
  expect(readLink(await linkOf(page)).paths).toEqual(["maps/spare.tga", "maps/wood.tga", "table.lwo"]);
  await page.keyboard.press("Escape");
  await searchBox(page).fill("wood");
  await expect(page.locator(".tile")).toHaveCount(1);
  expect(readLink(await linkOf(page)).paths).toEqual(["maps/wood.tga"]);
});

test("an object cannot pull in a foreign file, and “Save with all” lists what it adds", async ({
  page,
}, info) => {
  await openFolder(page, info, { ...ASSETS, ...PRIVATE });
  await openByName(page, "table.lwo");
  expect(readLink(await linkOf(page)).paths).toEqual(["maps/wood.tga", "table.lwo"]);
  const others = page.getByRole("group", { name: "“Save with all” adds" });
  await expect(listed(others)).toHaveText(["COLOURS.GAT", "maps/spare.tga"]);
  const saved = readSavedPage((await download(page, button(page, "Save with all 4 files"))).bytes);
  expect(saved.paths).toEqual(Object.keys(ASSETS));
});

test("the dialog lists every one of many files, and a short link vouches for each", async ({
  page,
  stranger,
}, info) => {
  const many = Object.fromEntries(numbered(250, (at) => [`map${at}.tga`, pixel(at)]));
  await openFolder(page, info, many);
  const link = await linkOf(page, "They have the files");
  await usedList(page).evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(listed(usedList(page)).last()).toHaveText("map249.tga");

  const recipient = await stranger(link);
  await expect(recipient.locator(".asking")).toContainText("and 246 more");
  // One has other bytes, and one that is the same has another name and sorts after all the rest.
  const { "map200.tga": renamed, ...rest } = many;
  await drop(
    recipient,
    writeFolder(info.outputPath("theirs"), { ...rest, "map249.tga": pixel(255), "z.tga": renamed }),
  );
  await expect(title(recipient)).toContainText("250 files");
  await expect(recipient.getByRole("alert")).toHaveText([/Your copy differs .*: map249\.tga\./]);
});
