// WebGL draws a lit scene as the core's rasteriser does, and as its trace says, at any frame.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { texeltrace } from "../support/inputs.mjs";
import { writeFolder } from "./disk.mjs";
import { drawn, expect, give, painterOf, resizeScene, sceneImage, test, title } from "./kit.mjs";
import { gapAt, gapBetween, levelsAt } from "./tracing.mjs";
import { chunk, enveloped, f4, gradientLayer, motion, s0, squares, sub, tga, u2, value } from "./writers.mjs";

const SIDE = 320;
/** In levels of 255. */
const TOLERANCE = 2;

/** Goes from one value to the other in the first second. */
const moving = (from, to) => [
  [0, from],
  [1, to],
];

const object = (layer, place) => [`LoadObjectLayer ${layer} set.lwo`, motion("ObjectMotion", place)];
const light = (place, ...settings) => ["AddLight", motion("LightMotion", place), settings];

const CARD = [0.7, 0.7, 0.7];
const SCENE = [
  ["LWSC", 3, "FirstFrame 0", "LastFrame 30", "FramesPerSecond 30"],
  object(1, { at: [0, 0, 1], turn: [0.2, 0, 0], scale: [2.2, 2.2, 1] }),
  object(2, { at: [moving(-1.2, -0.6), 0.8, 0], turn: [0.3, 0.2, 0], scale: CARD }),
  object(2, { at: [1.2, 0.9, 0], turn: [-0.3, 0, 0.4], scale: [-0.6, 0.6, 0.6] }),
  enveloped("ObjectDissolve", moving(0, 0.6)),
  object(3, { at: [-1, -1, 0], turn: [0, 0.5, 0], scale: CARD }),
  object(4, { at: [1.1, -1, 0], scale: CARD }),
  "AddNullObject guide",
  motion("ObjectMotion", { at: [moving(0, 0.5), 0, 0], turn: [0, 0, moving(0, 0.7)] }),
  ["AmbientColor 1 .9 .8", "AmbientIntensity .15"],
  light({ turn: [0.5, 0.4, 0] }, "LightType 0", "LightIntensity .4"),
  light(
    { at: [moving(-2, 2), 0, -1] },
    "LightName Lamp",
    "LightType 1",
    "LightColor 1 .5 .2",
    "LightFalloffType 3",
  ),
  light({ at: [0.3, 0, -3] }, "LightType 2", "LightColor .2 .5 1", "LightConeAngle 20", "LightEdgeAngle 12"),
  light({ at: [0, 1, -1] }, "LightType 1", "LightIntensity -.4", "LightFalloffType 1", "LightRange 3"),
  "AddCamera",
  motion("CameraMotion", { at: [0, 0, -6], turn: [0, 0, moving(0, 0.2)] }),
  ["ZoomFactor 2", "FrameSize 100 100"],
  ["SolidBackdrop 0", "ZenithColor 0 0 .6", "SkyColor .5 .7 1", "GroundColor .3 .2 .1", "NadirColor 0 .5 0"],
  ["FogType 2", "FogColor .6 .6 .7", "FogMinDistance 4", "FogMaxDistance 16"],
];

/** An image layer that is blended smoothly, so that rounding cannot pick another pixel. */
const image = (projection, ...mapping) =>
  sub(
    "BLOK",
    sub("IMAP", s0("\x80"), sub("CHAN", "COLR"), sub("OPAC", u2(0), f4(1), u2(0))),
    sub("TMAP", value("SIZE", 2, 2, 2), mapping),
    [sub("PROJ", u2(projection)), sub("AXIS", u2(2)), sub("IMAG", u2(1)), sub("PIXB", u2(1))],
  );

const INCIDENCE = [
  [0, 1, 0, 0, 1],
  [90, 0, 1, 0.5, 1],
];
const SURFACES = [
  [value("SPEC", 0.6), value("GLOS", 0.3), image(0, sub("CSYS", u2(1)), sub("OREF", s0("guide")))],
  [value("COLR", 0.9, 0.4, 0.2), sub("LUMI", f4(0), u2(1)), value("REFL", 0.3)],
  [gradientLayer({ order: 0 }, "Light Incidence", INCIDENCE), value("TRAN", 0.3)],
  [image(4), value("SHRP", 0.5)],
];

function objectFile() {
  const plain = squares(
    SURFACES.map((surface) => ({ surface })),
    ["tiles.tga"],
  );
  const glow = chunk("ENVL", u2(1), sub("KEY ", f4(0, 0)), sub("KEY ", f4(1, 0.5)), sub("SPAN", "LINE"));
  return chunk("FORM", plain.subarray(8), glow);
}

const FILES = {
  "lit.lws": `${SCENE.flat(Number.POSITIVE_INFINITY).join("\n")}\n`,
  "set.lwo": objectFile(),
  "tiles.tga": tga(2, [
    [255, 60, 60],
    [60, 255, 60],
    [60, 60, 255],
    [255, 255, 255],
  ]),
};

function exportedAt(frame, folder) {
  const out = join(folder, `${frame}.png`);
  texeltrace("export", join(folder, "lit.lws"), "--out", out, `--frame=${frame}`, `--size=${SIDE}`);
  return PNG.sync.read(readFileSync(out));
}

/** The share of the pixels in which two pictures differ. Edges do, as each is smoothed in its own way. */
function disagreement(one, other) {
  let count = 0;
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      if (gapBetween(levelsAt(one, x, y), levelsAt(other, x, y)) > TOLERANCE) count++;
    }
  }
  return count / SIDE ** 2;
}

test.use({ viewport: { width: 1280, height: 800 } });

test("WebGL, the rasteriser and the trace agree on a lit scene", async ({ page }, testInfo) => {
  test.slow();
  const folder = writeFolder(testInfo.outputPath("files"), FILES);
  const [first, last] = [0, 30].map((frame) => exportedAt(frame, folder));
  expect(disagreement(first, last)).toBeGreaterThan(0.5);

  await give(page, FILES);
  await expect(title(page)).toHaveText("lit.lws");
  await drawn(page);
  await resizeScene(page, SIDE);
  await expect.poll(async () => disagreement(await sceneImage(page), first)).toBeLessThan(0.005);

  await painterOf(page).evaluate(() => {
    WebGL2RenderingContext.prototype.compileShader = () => {
      throw new Error("A change of frame compiled a shader.");
    };
  });
  await page.getByRole("spinbutton", { name: "Frame" }).fill("30");
  await page.keyboard.press("Enter");
  await expect.poll(async () => disagreement(await sceneImage(page), last)).toBeLessThan(0.005);
  // The wall under the spot, and each of the four cards.
  for (const [x, y] of [
    [165, 165],
    [120, 125],
    [215, 125],
    [100, 200],
    [205, 220],
  ])
    expect(await gapAt(page, x, y), `at ${x}, ${y}`).toBeLessThanOrEqual(TOLERANCE);
});
