// See-through surfaces blend by their depth at each pixel, in the 3D view, its trace and the core's picture alike.

import { Catalog, init } from "../../dist/index.js";
import { expect, give, goTo, numbered, resizeScene, sceneImage, test, title } from "./kit.mjs";
import { gapAt, gapBetween, levelsAt } from "./tracing.mjs";
import { chunk, f4, glowing, s0, sub, u2, value } from "./writers.mjs";

const SIDE = 400;
/** In levels of 255. The screen rounds after each surface. */
const TOLERANCE = 2;
const FROM_THE_FRONT = { yaw: 0, pitch: 0, distance: 6.5, target: [0, 0, 0] };
const LEFT = [140, 190];
const RIGHT = [260, 190];
const RED = [1, 0, 0];
const GREEN = [0, 1, 0];
const BLUE = [0, 0, 1];

const BOTH_SIDES = 3;

const twoSided = (colour) => [glowing(colour), sub("SIDE", u2(BOTH_SIDES))];
const glass = (colour) => [twoSided(colour), value("TRAN", 0.5)];

/** A square at a depth, which grows by `slope` from its middle to its right. */
function pane(surface, z, { slope = 0, size = 1 } = {}) {
  const corner = (x, y) => [x * size, y * size, z + slope * x * size];
  return { surface, corners: [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)] };
}

const WALL = pane(twoSided([0, 0, 0]), 1, { size: 1.5 });

/** An object with one polygon for each shape, each with a surface of its own. */
function objectOf(shapes) {
  const names = shapes.map((_, at) => s0(`shape${at}`));
  let point = 0;
  const polygons = shapes.flatMap(({ corners }) => [corners.length, ...corners.map(() => point++)]);
  return chunk(
    "FORM",
    "LWO2",
    chunk("TAGS", names),
    chunk("PNTS", f4(...shapes.flatMap(({ corners }) => corners.flat()))),
    chunk("POLS", "FACE", u2(...polygons)),
    chunk("PTAG", "SURF", u2(...shapes.flatMap((_, at) => [at, at]))),
    shapes.map(({ surface }, at) => chunk("SURF", names[at], s0(""), surface)),
  );
}

async function show(page, shapes, orbit = FROM_THE_FRONT) {
  await give(page, { "glass.lwo": objectOf(shapes) });
  await expect(title(page)).toHaveText("glass.lwo");
  await goTo(page, { address: { path: "glass.lwo", part: "" }, ...(orbit && { orbit }) });
  await resizeScene(page, SIDE);
}

/** Of every pixel within `reach` of one, which takes in the diagonals of the panes if it is near the middle. */
async function expectColour(page, [x, y], colour, reach = 30) {
  const wanted = colour.map((share) => 255 * share);
  await expect(async () => {
    const image = await sceneImage(page);
    let gap = 0;
    for (let down = -reach; down <= reach; down++)
      for (let across = -reach; across <= reach; across++)
        gap = Math.max(gap, gapBetween(levelsAt(image, x + across, y + down), wanted));
    expect(gap, `${levelsAt(image, x, y)} in the middle`).toBeLessThanOrEqual(TOLERANCE);
  }).toPass({ timeout: 10_000 });
}

test.use({ viewport: { width: 1280, height: 800 } });

const CROSSING = [pane(glass(RED), 0, { slope: 0.5 }), pane(glass(BLUE), 0, { slope: -0.5 })];

test("far glass that comes later in the file is still behind", async ({ page }) => {
  await show(page, [pane(glass(RED), -0.5), pane(glass(GREEN), 0), pane(glass(BLUE), 0.5), WALL]);
  await expectColour(page, LEFT, [0.5, 0.25, 0.125]);
  expect(await gapAt(page, ...LEFT)).toBeLessThanOrEqual(TOLERANCE);
});

test("each of two glasses that cross is in front on its own side", async ({ page }) => {
  await show(page, [...CROSSING, WALL]);
  await expectColour(page, LEFT, [0.5, 0, 0.25]);
  await expectColour(page, RIGHT, [0.25, 0, 0.5]);
  for (const pixel of [LEFT, RIGHT]) expect(await gapAt(page, ...pixel)).toBeLessThanOrEqual(TOLERANCE);
});

test("a filter tints, and glass dims, only the glow that is behind it", async ({ page }) => {
  const filter = [glass([1, 0.5, 0]), value("CLRF", 1)];
  const glow = [twoSided([0.4, 0.4, 0.4]), value("ADTR", 1)];
  await show(page, [pane(filter, 0, { slope: 0.5 }), pane(glow, 0), WALL]);
  await expectColour(page, LEFT, [0.7, 0.35, 0]);
  await expectColour(page, RIGHT, [0.9, 0.65, 0.4]);
});

test("of glasses in one plane, the later is on top", async ({ page }) => {
  const decal = pane(glass(GREEN), 0, { slope: 0.4, size: 0.93 });
  await show(page, [pane(glass(RED), 0, { slope: 0.4 }), decal, pane(glass(BLUE), 0.8), WALL]);
  await expectColour(page, LEFT, [0.25, 0.5, 0.125], 20);
  for (const pixel of [LEFT, RIGHT, [170, 150], [230, 240]])
    expect(await gapAt(page, ...pixel)).toBeLessThanOrEqual(TOLERANCE);
});

test("layers past the limit are still drawn, and the view says so", async ({ page }) => {
  const clear = numbered(14, (at) => pane([twoSided([0, 0, 0]), value("ADTR", 1)], at / 20));
  await show(page, [pane(glass(RED), -0.5), ...clear, pane(glass(BLUE), 0.9), WALL]);
  await expectColour(page, LEFT, [0.5, 0, 0.25]);
  await expect(page.locator(".solid")).toContainText("Only the nearest 12 see-through layers");
});

test("the view is the core's picture, with its smoothed edges and see-through lines", async ({ page }) => {
  const line = {
    surface: glass([1, 1, 1]),
    corners: [
      [-1.4, 0.3, 0.7],
      [1.4, 0.5, 0.7],
    ],
  };
  const shapes = [...CROSSING, pane(glass(GREEN), 0.6, { size: 0.7 }), line];
  await show(page, shapes, null);
  await init();
  const catalog = new Catalog();
  catalog.add("glass.lwo", objectOf(shapes));
  const { data } = catalog.picture("glass.lwo", { size: SIDE });
  await expect(async () => {
    const scene = await sceneImage(page);
    const backdrop = levelsAt(scene, 0, 0);
    let strays = 0;
    for (let at = 0; at < data.length; at += 4) {
      const alpha = data[at + 3] / 255;
      const ours = backdrop.map((level, part) => data[at + part] * alpha + level * (1 - alpha));
      if (gapBetween(ours, scene.data.subarray(at)) > 8) strays++;
    }
    // The outlines have over 2,000 pixels, and on some the two round a corner's place differently.
    expect(strays).toBeLessThan(700);
  }).toPass({ timeout: 10_000 });
});
