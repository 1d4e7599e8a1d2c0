// The core's own pictures of models: held against WebGL's, and shown as thumbnails.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Catalog, init } from "../../dist/index.js";
import { readTree } from "../../scripts/sample.mjs";
import { cases, sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import {
  button,
  expect,
  give,
  goTo,
  numbered,
  openByName,
  resizeScene,
  row,
  sceneImage,
  test,
  tile,
  title,
} from "./kit.mjs";
import { chunk, f4, s0, squares, sub, u2, value } from "./writers.mjs";

const SIDE = 400;
/** In levels of 255. */
const TOLERANCE = 8;

const below = (folder, isWanted) =>
  Object.fromEntries(
    [...readTree(folder)].filter(([path]) => isWanted(path)).map(([path, bytes]) => [basename(path), bytes]),
  );
const layerCase = (name) => ({
  ...below(cases("layers"), (path) => !path.endsWith(".lwo")),
  [name]: readFileSync(cases(`layers/${name}`)),
});

const paint = (colour, ...more) => [value("COLR", ...colour), ...more];
const glass = (colour) => paint(colour, value("TRAN", 0.5), sub("SIDE", u2(3)));

/** Spokes around a hub, with a point beyond the end of each. */
function spokes(count) {
  const turns = numbered(count, (at) => (2 * Math.PI * at) / count);
  const ring = (radius) => turns.flatMap((turn) => [radius * Math.cos(turn), radius * Math.sin(turn), 0]);
  const polygons = turns.flatMap((_, at) => [2, at, count + at, 1, 2 * count + at]);
  return chunk(
    "FORM",
    "LWO2",
    chunk("TAGS", s0("wire")),
    chunk("PNTS", f4(...ring(0.3), ...ring(1), ...ring(1.2))),
    chunk("POLS", "FACE", u2(...polygons)),
    chunk("PTAG", "SURF", u2(...numbered(2 * count, (at) => [at, 0]).flat())),
    chunk("SURF", s0("wire"), s0(""), paint([1, 0.9, 0.1])),
  );
}

/**
 * `stray` is the share of the model's pixels that may pass the tolerance: those on an edge, where the two
 * round a corner's place differently. Lines are nothing but edges.
 */
const MODELS = {
  "plain.lwo": {
    files: () => ({ "plain.lwo": squares([{ surface: paint([0.9, 0.5, 0.1]) }]) }),
    stray: 0.005,
  },
  "beacon.lwo": { files: () => below(sample("LIGHTWAVE"), (path) => !path.endsWith(".lws")), stray: 0.03 },
  "WARDEN.BGF": { files: () => below(sample("VIDEO"), (path) => !path.includes("BUILD")), stray: 0.03 },
  "projection-spherical.lwo": { files: () => layerCase("projection-spherical.lwo"), stray: 0.005 },
  "procedural-turbulence.lwo": { files: () => layerCase("procedural-turbulence.lwo"), stray: 0.005 },
  "panes.lwo": {
    files: () => ({
      "panes.lwo": squares([
        { z: 1, surface: paint([0.1, 0.9, 0.1]) },
        { z: 0, surface: glass([0.9, 0.1, 0.1]) },
        { z: -1, surface: glass([0.1, 0.1, 0.9]) },
      ]),
    }),
    stray: 0.005,
  },
  "spokes.lwo": { files: () => ({ "spokes.lwo": spokes(17) }), stray: 0.1 },
};

async function pictureOf(path, files) {
  await init();
  const catalog = new Catalog();
  for (const [name, bytes] of Object.entries(files)) catalog.add(name, bytes);
  return catalog.picture(path, { size: SIDE });
}

/** How our picture, laid over the scene's background, differs from the scene. */
function compare(picture, scene) {
  const background = scene.data.subarray(0, 3);
  const errors = [];
  for (let at = 0; at < scene.data.length; at += 4) {
    const alpha = picture.data[at + 3] / 255;
    const ours = [0, 1, 2].map((part) => picture.data[at + part] * alpha + background[part] * (1 - alpha));
    const error = Math.max(...ours.map((level, part) => Math.abs(level - scene.data[at + part])));
    if (alpha > 0 || error > 0) errors.push(error);
  }
  return { pixels: errors.length, stray: errors.filter((error) => error > TOLERANCE).length / errors.length };
}

for (const [path, { files, stray }] of Object.entries(MODELS)) {
  test(`the picture of ${path} is what WebGL first shows`, async ({ page }) => {
    await give(page, files());
    await expect(title(page)).toBeVisible();
    await goTo(page, { address: { path, part: "" } });
    await expect(title(page)).toHaveText(path);
    await resizeScene(page, SIDE);
    const picture = await pictureOf(path, files());
    expect([picture.width, picture.height]).toEqual([SIDE, SIDE]);
    await expect(async () => {
      const difference = compare(picture, await sceneImage(page));
      expect(difference.pixels).toBeGreaterThan(2000);
      expect(difference.stray).toBeLessThanOrEqual(stray);
    }).toPass({ timeout: 20_000 });
  });
}

/** The share of a thumbnail's pixels that its model covers; 0 until it is drawn. */
const coverage = (holder) =>
  holder.locator(".thumbnail canvas").evaluate((canvas) => {
    if (canvas.width === 0) return 0;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((level, at) => at % 4 === 3 && level > 0).length / (data.length / 4);
  });

async function expectModel(holder) {
  await expect.poll(() => coverage(holder)).toBeGreaterThan(0.1);
  expect(await coverage(holder)).toBeLessThan(0.95);
}

test("the contact sheet, lists and chain cards show models of either format", async ({ page }) => {
  await drop(page, sample());
  await button(page, "Contact sheet").click();
  await page.getByRole("group", { name: "Kind" }).getByText("Models").click();
  await expect(page.locator(".tile .name")).toHaveText(["beacon.lwo", "orrery.lws", "WARDEN.BGF"]);
  for (const name of ["beacon.lwo", "WARDEN.BGF"]) {
    await expectModel(tile(page, name));
    await expectModel(row(page, name));
  }
  await openByName(page, "WARDEN.MOD");
  await expectModel(page.locator(".card", { hasText: "WARDEN.BGF" }).first());
});

test("a model that cannot be drawn shows its format", async ({ page }) => {
  await give(page, { "empty.lwo": squares([]), "plain.lwo": MODELS["plain.lwo"].files()["plain.lwo"] });
  await button(page, "Contact sheet").click();
  await expect(tile(page, "empty.lwo").locator(".thumbnail")).toHaveAttribute("data-fallback", "LWO2");
  await expectModel(tile(page, "plain.lwo"));
});

test("only models in view are drawn, one at a time, and once each", async ({ page }) => {
  await page.evaluate(() => {
    const log = { asked: [], mostAtOnce: 0 };
    window.thumbnailLog = log;
    const unanswered = new Set();
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      const [question, args] = message.argumentList?.map(({ value }) => value) ?? [];
      if (question === "thumbnail" && args[2] === 120) {
        log.asked.push(args[0].path);
        unanswered.add(message.id);
        // The page hears of an answer, and asks again, before the listener below does.
        setTimeout(() => (log.mostAtOnce = Math.max(log.mostAtOnce, unanswered.size)));
        this.addEventListener("message", ({ data }) => unanswered.delete(data.id));
      }
      postMessage.call(this, message, ...rest);
    };
  });
  const name = (at) => `model${String(at).padStart(3, "0")}.lwo`;
  const model = (at) => [name(at), squares([{ surface: paint([at / 300, 0.5, 0.5]) }])];
  await give(page, Object.fromEntries(numbered(300, (at) => model(at))));
  await button(page, "Contact sheet").click();
  const scrollTo = (top) => page.locator(".contact").evaluate((sheet, top) => sheet.scrollTo(0, top), top);
  await expectModel(tile(page, name(0)));
  await scrollTo(1e6);
  await expectModel(tile(page, name(299)));
  await scrollTo(0);
  await expectModel(tile(page, name(0)));

  const { asked, mostAtOnce } = await page.evaluate(() => window.thumbnailLog);
  expect(mostAtOnce).toBe(1);
  expect(asked).not.toContain(name(150));
  expect(asked).toEqual([...new Set(asked)]);
});
