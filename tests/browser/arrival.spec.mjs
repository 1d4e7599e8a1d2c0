// A link shows what was sent, whatever the tab already holds.

import { zipSync } from "fflate";
import { drop } from "../support/site.mjs";
import { fragmentOf, readLink } from "./bundles.mjs";
import { writeFolder } from "./disk.mjs";
import {
  button,
  expect,
  fileCount,
  give,
  goTo,
  killWorker,
  linkOf,
  openByName,
  sceneImage,
  searchBox,
  test,
  title,
} from "./kit.mjs";
import { middleOf } from "./tracing.mjs";
import { glowing, imageLayer, respelled, squares, tga } from "./writers.mjs";

const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const BARE = [255, 255, 255];

const wood = (colour) => tga(1, [colour]);
/** It glows in its image's colour, or in white without one. */
const TABLE = squares([{ surface: [glowing([1, 1, 1]), imageLayer({ order: 0 })] }], ["wood.tga"]);
const TWO_WOODS = { "table.lwo": TABLE, "a/wood.tga": wood(RED), "b/wood.tga": wood(GREEN) };

async function expectColour(page, colour) {
  await expect.poll(async () => middleOf(await sceneImage(page))).toEqual(colour);
}

const pick = (page, path) => page.getByLabel("files have this name").selectOption(path);
const follow = (page, link) => page.evaluate((link) => location.assign(link), link);

async function openTable(page, files) {
  await give(page, { "files.zip": zipSync(files) });
  await expect(fileCount(page)).toBeVisible();
  await openByName(page, "table.lwo");
}

async function openOwnTable(page) {
  await searchBox(page).fill("table.lwo");
  await page.locator(".sidebar .entry", { hasNotText: "link" }).click();
}

const SENT = fragmentOf(
  { address: { path: "table.lwo" } },
  { "table.lwo": TABLE, "far/away/wood.tga": wood(BLUE) },
);

test("a link's image wins over an open namesake, which keeps serving the user's own object", async ({
  page,
}) => {
  await openTable(page, { "table.lwo": TABLE, "wood.tga": wood(RED) });
  await expectColour(page, RED);
  await follow(page, SENT);
  await expectColour(page, BLUE);
  await expect(page.getByRole("status").filter({ hasText: "in the folder “link”" })).toBeVisible();
  await openOwnTable(page);
  await expectColour(page, RED);
});

test("an earlier pick has no say in a link, and the link's pick none in the user's files", async ({
  page,
}) => {
  await openTable(page, TWO_WOODS);
  await pick(page, "b/wood.tga");
  await expectColour(page, GREEN);
  const view = { address: { path: "table.lwo" }, picks: [["wood", "d/wood.tga"]] };
  await follow(
    page,
    fragmentOf(view, { "table.lwo": TABLE, "c/wood.tga": wood(RED), "d/wood.tga": wood(BLUE) }),
  );
  await expectColour(page, BLUE);
  await openOwnTable(page);
  await expectColour(page, GREEN);
});

test("what the sender lacked stays missing, in a new worker too, until it is dropped", async ({ page }) => {
  await give(page, { "wood.tga": wood(RED) });
  await expect(title(page)).toHaveText("wood.tga");
  await follow(page, fragmentOf({ address: { path: "table.lwo" } }, { "table.lwo": TABLE }));
  await expectColour(page, BARE);

  await killWorker(page);
  await button(page, "Overview").click();
  await expect(page.locator(".overview tbody")).toContainText("wood.tga");
  await page.goBack();
  await expectColour(page, BARE);

  await give(page, { "wood.tga": wood(RED) });
  await expectColour(page, RED);
  await killWorker(page);
  await button(page, "Overview").click();
  await expect(title(page)).toContainText("1 of 1");
});

test("opening a link again makes no more copies, and shows it as sent again", async ({ page, site }) => {
  const openAgain = async () => {
    await button(page, "Overview").click();
    await follow(page, `${site.url}#again`);
    await follow(page, SENT);
    await expectColour(page, BLUE);
  };
  await follow(page, SENT);
  await expectColour(page, BLUE);
  await openAgain();
  await expect(fileCount(page)).toHaveText("2 files");

  await give(page, { "wood.tga": wood(RED) });
  await expectColour(page, RED);
  for (let round = 0; round < 2; round++) {
    await openAgain();
    await expect(fileCount(page)).toHaveText("3 files");
  }
});

test("a short link shows the sender's file where the recipient's namesake or pick would win", async ({
  page,
  stranger,
  site,
}) => {
  await openTable(page, { "table.lwo": TABLE, "b/wood.tga": wood(GREEN) });
  const link = await linkOf(page, "They have the files");

  const withNamesake = await stranger(site.url);
  await openTable(withNamesake, TWO_WOODS);
  await expectColour(withNamesake, RED);
  await follow(withNamesake, link);
  await expectColour(withNamesake, GREEN);
  await openOwnTable(withNamesake);
  await expectColour(withNamesake, RED);

  const withPick = await stranger(site.url);
  await openTable(withPick, { "table.lwo": TABLE, "b/wood.tga": wood(GREEN), "c/wood.tga": wood(BLUE) });
  await pick(withPick, "c/wood.tga");
  await expectColour(withPick, BLUE);
  await follow(withPick, link);
  await expectColour(withPick, GREEN);
});

test("a short link makes the sender's pick among the recipient's own files", async ({
  page,
  stranger,
}, info) => {
  await openTable(page, TWO_WOODS);
  await pick(page, "b/wood.tga");
  await expectColour(page, GREEN);
  const recipient = await stranger(await linkOf(page, "They have the files"));
  await expect(recipient.locator(".asking")).toBeVisible();
  await drop(recipient, writeFolder(info.outputPath("theirs"), TWO_WOODS));
  await expectColour(recipient, GREEN);
  await expect(fileCount(recipient)).toHaveText("3 files");
});

test("a hosted zip is kept apart from what is open", async ({ page, site }) => {
  site.routes.set("/sent.zip", (response) =>
    response.end(zipSync({ "table.lwo": TABLE, "x/y/wood.tga": wood(BLUE) })),
  );
  await openTable(page, { "table.lwo": TABLE, "wood.tga": wood(RED) });
  await follow(page, "#url=/sent.zip&open=table.lwo");
  await expectColour(page, BLUE);
});

const THEIRS = { "table.lwo": TABLE, "wood.tga": wood(BLUE) };
const MINE = { "chair.lwo": TABLE, "cut.tga": wood(RED).subarray(0, 9) };

test("a link's overview counts its own files alone, in a new worker too", async ({ page }) => {
  await give(page, { "mine.zip": zipSync(MINE) });
  await expect(title(page)).toContainText("1 of 2 files is damaged");
  await follow(page, fragmentOf({}, THEIRS));
  await expect(title(page)).toHaveText("1 of 1 material resolves; no file is damaged.");

  await killWorker(page);
  await button(page, "Contact sheet").click();
  await expect(page.locator(".tile .name")).toHaveText(["table.lwo", "wood.tga"]);
  await button(page, "Overview").click();
  await button(page, "Include my files").click();
  await expect(title(page)).toContainText("1 of 4 files is damaged");
});

test("going back from a link's overview to one's own file lists everything again", async ({ page }) => {
  await openTable(page, TWO_WOODS);
  await follow(page, fragmentOf({}, THEIRS));
  await expect(button(page, "Include my files")).toBeVisible();
  await goTo(page, { address: { path: "table.lwo" } });
  await expect(button(page, "Include my files")).toBeHidden();
  expect(readLink(await linkOf(page)).paths).toEqual(["a/wood.tga", "table.lwo"]);
});

test("a short or hosted link's overview counts only what the sender had", async ({
  page,
  site,
  stranger,
}) => {
  site.routes.set("/theirs.zip", (response) => response.end(zipSync(THEIRS)));
  await give(page, { "theirs.zip": zipSync(THEIRS) });
  await expect(title(page)).toContainText("1 of 1");
  const verdict = await title(page).textContent();

  for (const link of [await linkOf(page, "They have the files"), "#url=/theirs.zip"]) {
    const recipient = await stranger(site.url);
    await give(recipient, { "mine.zip": zipSync({ ...THEIRS, ...MINE }) });
    await expect(title(recipient)).toContainText("1 of 4 files is damaged");
    await follow(recipient, link);
    await expect(title(recipient)).toHaveText(verdict);
  }
});

test("a name in Shift-JIS still finds its file in a link, and in a link made from that", async ({
  page,
  stranger,
}) => {
  // The first two bytes are one letter, whose second half is a backslash.
  const inShiftJis = (bytes) => respelled(bytes, "wood", "\x95\\\x8E\xA6");
  const zip = zipSync({ "table.lwo": inShiftJis(TABLE), "wood.tga": wood(BLUE) }, { level: 0 });
  await give(page, { "files.zip": inShiftJis(zip) });
  await expect(fileCount(page)).toBeVisible();
  await openByName(page, "table.lwo");
  await expectColour(page, BLUE);

  const recipient = await stranger(await linkOf(page));
  await expectColour(recipient, BLUE);
  await expectColour(await stranger(await linkOf(recipient)), BLUE);
});

test("an ill-formed field is ignored, the rest is kept, and no list is cut", async ({ page }) => {
  const view = {
    address: { path: "table.lwo", part: 7 },
    orbit: { yaw: "left" },
    pixel: [1, 2, 3],
    wireframe: true,
    look: { backFaces: true, solo: -1, hiddenLayers: ["0"], muted: [...Array(5000).fill(99), 0] },
    fromTheFuture: {},
  };
  await follow(page, fragmentOf(view, { "table.lwo": TABLE, "wood.tga": wood(BLUE) }));
  for (const name of ["Wireframe", "Back faces"])
    await expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByLabel(/^Hide Image/)).toHaveAttribute("aria-pressed", "true");
  await expectColour(page, BARE);
});
