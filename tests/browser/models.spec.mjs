// A Division model in the 3D view, and the ways between it and its materials, its gauge and its MOD.

import { readFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { expectAccessible } from "./accessibility.mjs";
import {
  button,
  colourCount,
  download,
  drawn,
  expect,
  give,
  goTo,
  linkOf,
  openFile,
  openSampleModel,
  resizeScene,
  sceneImage,
  step,
  test,
  title,
} from "./kit.mjs";
import {
  clickPixel,
  coveredArea,
  coveredPixels,
  isStripe,
  openMenu,
  pictureOf,
  pixelsThat,
  pointTrace,
  redrawnBy,
  runCopiedProbe,
  tracedColour,
} from "./tracing.mjs";
import { respelled } from "./writers.mjs";

const MECH = "VIDEO/GEO/WARDEN.BGF";
const SLICE = { path: "VIDEO/TEX/WARDEN.BSL", part: "slice:0" };

test.use({ viewport: { width: 1280, height: 800 } });

async function openMech(page) {
  await openSampleModel(page);
  await drawn(page);
}

async function solo(page, group) {
  await openMenu(page, "Groups");
  await redrawnBy(page, () => button(page, `Solo ${group}`).click());
  await page.keyboard.press("Escape");
}

async function clickModel(page) {
  const covered = await coveredPixels(page);
  const [, y] = covered[covered.length >> 1];
  const row = covered.filter((pixel) => pixel[1] === y);
  await clickPixel(page, ...row[row.length >> 1]);
}

for (const colorScheme of ["light", "dark"]) {
  test(`the sample opens on the mech, with its skin and what is missing, in ${colorScheme}`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await openMech(page);
    expect(colourCount(await sceneImage(page))).toBeGreaterThan(1000);
    expect((await pixelsThat(page, isStripe)).length).toBeGreaterThan(500);
    await expect(page.getByRole("note")).toHaveText(
      "Geometry inferred from the bytes. Nothing was left out.",
    );
    await expect(page.locator(".chain").first().locator(".card.missing")).toBeInViewport();
    await clickModel(page);
    await openMenu(page, "Groups");
    await expectAccessible(page);
  });
}

test("a click leads from the triangle's bytes to the nibble and the colour on screen", async ({ page }) => {
  await openMech(page);
  await solo(page, "torso");
  await clickModel(page);
  await expect(title(page)).toHaveText("warden:body");
  await expect(pointTrace(page).locator("dt")).toContainText([
    "On screen",
    "Group",
    "Polygon",
    "Vertex",
    "Vertex",
    "Vertex",
    "UV",
    "Library",
    "Material",
    "Texture",
    "Image",
    "Slice",
    "Word",
    "Ramp",
    "Direct light",
  ]);
  await expect(step(page, "Word").locator("mark")).toHaveCount(1);
  const files = {
    Polygon: "WARDEN.BGF",
    Vertex: "WARDEN.BGF",
    Texture: "WARDEN.BMF",
    Word: "WARDEN.BSL",
    Ramp: "WARDEN.BMF",
  };
  for (const [label, file] of Object.entries(files)) {
    await pointTrace(page).getByLabel(`Show the bytes of ${label}`).first().click();
    await expect(page.locator(".bytes")).toContainText(file);
  }
});

test("the copied command traces a Division model too", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await drop(page, sample());
  await expect(title(page)).toContainText("resolve");
  await goTo(page, { address: { path: MECH }, look: { level: 1, shaping: { flipV: true } } });
  await clickModel(page);
  const { command, printed } = await runCopiedProbe(page, sample());
  expect(command).toContain("--flip-v");
  expect(printed.pixel.colour).toEqual(await tracedColour(page));
});

test("levels, groups and the two guesses change the picture, and Back and links keep them", async ({
  page,
  stranger,
}) => {
  await openMech(page);
  const whole = await coveredArea(page);
  await redrawnBy(page, () => page.getByLabel("Level").selectOption("1"));
  await solo(page, "torso");
  expect(await coveredArea(page)).toBeLessThan(whole / 2);
  await redrawnBy(page, () => button(page, "Flip v").click());
  await redrawnBy(page, () => button(page, "Flip fronts").click());
  await clickModel(page);
  await resizeScene(page, 300);
  const picture = await pictureOf(page);
  const colour = await tracedColour(page);

  const expectSame = async (viewer) => {
    await expect(button(viewer, "Flip fronts")).toHaveAttribute("aria-pressed", "true");
    await resizeScene(viewer, 300);
    await expect.poll(async () => (await pictureOf(viewer)) === picture).toBe(true);
    await expect(step(viewer, "Group")).toHaveText("torso");
  };
  await expectSame(await stranger(await linkOf(page)));
  const saved = await download(page, button(page, "Save as page"));
  await page.keyboard.press("Escape");
  const reader = await stranger(page.url());
  await give(reader, { [saved.name]: saved.bytes });
  await expectSame(reader);

  await openFile(page, "WARDEN.GIM");
  await page.goBack();
  await expectSame(page);
  await expect.poll(() => tracedColour(page)).toEqual(colour);
});

test("a slice shows a model's UVs, and leads to the parts that wear it", async ({ page, stranger }) => {
  await openMech(page);
  await goTo(page, { address: SLICE });
  await page.getByLabel("UVs of").selectOption(MECH);
  await expect(page.locator(".uvs path").last()).toHaveAttribute("d", /^(M[^M]+Z){100}/);
  await expectAccessible(page);
  const friend = await stranger(await linkOf(page));
  await expect(friend.locator(".uvs")).toBeVisible();
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: /^WARDEN.BGF: torso/ }).click();
  await expect(title(page)).toHaveText("warden:body");
  const isGreen = ([red, green, blue]) => green > red + 8 && green > blue + 20;
  const others = async () => (await pixelsThat(page, isGreen)).length;
  expect(await others()).toBe(0);
  await expectAccessible(page);
  await redrawnBy(page, () => page.getByRole("button", { name: /^Only what wears slice 0/ }).click());
  expect(await others()).toBeGreaterThan(500);
});

test("a MOD shows its model, and a click there traces it", async ({ page }) => {
  await openMech(page);
  await openFile(page, "WARDEN.MOD");
  expect(colourCount(await sceneImage(page))).toBeGreaterThan(1000);
  await expectAccessible(page);
  await clickModel(page);
  await expect(title(page)).toHaveText("WARDEN.BGF");
});

test("a gauge lies over its model's top view, at the same place", async ({ page, stranger }) => {
  await openMech(page);
  await openFile(page, "WARDEN.GIM");
  await page.getByLabel("Over", { exact: false }).and(page.locator("select")).selectOption(MECH);
  const canvas = page.locator(".underlay canvas");
  await expect(canvas).toBeVisible();
  // The gauge outlines the model's pieces, so the two are as wide and start at the same place.
  const offsets = () =>
    canvas.evaluate((element) => {
      const { width, height } = element;
      const { data } = element.getContext("2d").getImageData(0, 0, width, height);
      const columns = [];
      for (let at = 0; at < width * height; at++) if (data[4 * at + 3] > 0) columns[at % width] = at % width;
      const covered = columns.filter(Number.isInteger);
      const box = element.getBoundingClientRect();
      const lines = [...document.querySelectorAll(".gauge path:not(.reach)")].map((line) =>
        line.getBoundingClientRect(),
      );
      const onScreen = (column) => box.left + (column * box.width) / width;
      const left = Math.min(...lines.map((line) => line.left)) - onScreen(covered[0]);
      const right = Math.max(...lines.map((line) => line.right)) - onScreen(covered.at(-1));
      return Math.max(Math.abs(left), Math.abs(right));
    });
  await expect.poll(offsets).toBeLessThan(4);
  await expectAccessible(page);
  await expect((await stranger(await linkOf(page))).locator(".underlay canvas")).toBeVisible();
});

test("two models are compared by their pictures and their bytes", async ({ page }) => {
  const renamed = respelled(readFileSync(sample(MECH)), "warden:body", "warden:bodx");
  await openMech(page);
  await give(page, { "WARDEN2.BGF": renamed });
  await expect(title(page)).toHaveText("WARDEN2.BGF");
  await openFile(page, "WARDEN.BGF");
  await clickModel(page);
  await button(page, "Compare").click();
  await page.locator("dialog .entry", { hasText: "WARDEN2.BGF" }).click();
  await expect(page.getByRole("status").filter({ hasText: /^Different in [\d,]+ pixels/ })).toBeVisible();
  await expect(page.getByLabel("Differences")).toContainText("warden:bodx");
});

test("a phone's width holds a model's menus and its trace", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openMech(page);
  await clickModel(page);
  await openMenu(page, "Materials");
  await expect(page.locator(":popover-open")).toBeInViewport({ ratio: 1 });
  expect(await page.locator(".item").evaluate(({ scrollWidth }) => scrollWidth)).toBeLessThanOrEqual(390);
});
