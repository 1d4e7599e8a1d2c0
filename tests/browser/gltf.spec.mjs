// Models that leave the page as glTF, and what another viewer makes of them.

import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { cases, sample } from "../support/inputs.mjs";
import {
  button,
  download,
  expect,
  exported,
  give,
  goTo,
  numbered,
  resizeScene,
  sceneImage,
  test,
  title,
  watchDownloads,
} from "./kit.mjs";
import { cameraOf } from "./optics.mjs";
import { openThree, threeImage } from "./three.mjs";
import { f4, gradientLayer, imageLayer, noiseLayer, squares, tga, value } from "./writers.mjs";

const SIDE = 256;
const ORBIT = { yaw: 0.5, pitch: 0.35, distance: 6.5, target: [0, 0, 0] };
const ORANGE = value("COLR", 0.8, 0.4, 0.2);

const fixture = (name) => readFileSync(cases(`layers/${name}`));
const ridges = numbered(64 * 64, (at) => {
  const level = 128 + 60 * Math.sin((at % 64) * 0.4) + 60 * Math.sin(Math.floor(at / 64) * 0.3);
  return [level, level, level].map(Math.round);
});
const IMAGES = { "swatch.tga": fixture("swatch.tga"), "ridges.tga": tga(64, ridges) };

const fading = (channel) =>
  gradientLayer({ order: 1, channel }, "X Distance to Object", [
    [0, 0, 0, 0, 1],
    [1, 0.8, 0.8, 0.8, 1],
  ]);
const square = (...surface) => squares([{ surface: [ORANGE, ...surface] }], ["ridges.tga"]);

const FIXTURES = [
  "projection-planar",
  "projection-cylindrical",
  "projection-spherical",
  "projection-cubic",
  "projection-uv",
  "wrap-reset",
  "wrap-mirror",
  "blend-difference",
  "falloff-spherical",
  "procedural-turbulence",
  "gradient-slope",
];
const OBJECTS = {
  ...Object.fromEntries(FIXTURES.map((name) => [name, fixture(`${name}.lwo`)])),
  "a bump image": square(value("BUMP", 10), imageLayer({ order: 0, channel: "BUMP" }, 1, true)),
  "a procedural bump": square(noiseLayer({ order: 0, channel: "BUMP" }, 1.5, f4(1))),
  "a glow that fades": square(value("DIFF", 0), fading("LUMI")),
  "glass that clears": square(fading("TRAN")),
};

async function show(page, bytes) {
  await give(page, { "thing.lwo": bytes, ...IMAGES });
  await expect(page.locator(".sidebar")).toContainText("thing.lwo");
  await goTo(page, { address: { path: "thing.lwo", part: "" }, orbit: ORBIT });
  await expect(title(page)).toHaveText("thing.lwo");
}

/** Over the pixels that either picture has the model in, in levels of 255. */
function meanDifference(one, other, background) {
  let sum = 0;
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4) {
    const isBackground = (image) => background.every((level, part) => image.data[at + part] === level);
    if (isBackground(one) && isBackground(other)) continue;
    sum += Math.max(...background.map((_, part) => Math.abs(one.data[at + part] - other.data[at + part])));
    count++;
  }
  expect(count).toBeGreaterThan(SIDE ** 2 / 10);
  return sum / count;
}

for (const [name, bytes] of Object.entries(OBJECTS)) {
  test(`three.js draws ${name} as we do`, async ({ page, site }) => {
    await show(page, bytes);
    await resizeScene(page, SIDE);
    const ours = await sceneImage(page);
    const glb = await exported(page, "Model as glTF");
    expect(glb.name).toBe("thing.lwo.glb");

    const background = [...ours.data.subarray(0, 3)];
    await openThree(page, site);
    const theirs = await threeImage(page, glb.bytes, {
      ...cameraOf(ORBIT),
      target: ORBIT.target,
      background,
      side: SIDE,
    });
    const difference = meanDifference(ours, theirs, background);
    expect(difference).toBeLessThan(3);
  });
}

test("an export says what it could not hold", async ({ page }) => {
  await show(page, fixture("gradient-incidence-angle.lwo"));
  await exported(page, "Model as glTF");
  await page.getByText("List them").click();
  await expect(page.locator(".message pre")).toContainText("It depends on the view");
});

test("every model leaves in one zip, and as a picture too", async ({ page }) => {
  await page.locator("#open-folder").setInputFiles(sample());
  await expect(page.locator(".sidebar")).toContainText("VIDEO");
  const { name, bytes } = await exported(page, "All models as glTF, in a zip");
  const files = unzipSync(bytes);
  expect(name).toBe("models.zip");
  expect(Object.keys(files)).toHaveLength(3);
  for (const [path, glb] of Object.entries(files)) {
    expect(path).toMatch(/\.(BGF|lwo|lws)\.glb$/);
    expect(Buffer.from(glb.subarray(0, 4)).toString()).toBe("glTF");
  }
  const pictures = Object.keys(unzipSync((await exported(page, "All pictures as a zip")).bytes));
  expect(pictures).toEqual(
    expect.arrayContaining(Object.keys(files).map((path) => path.replace(/glb$/, "png"))),
  );
});

test("a model's picture has the size that is chosen", async ({ page }) => {
  await show(page, square());
  await button(page, "Export").click();
  await page.getByLabel("Size of pictures").selectOption("256");
  const { name, bytes } = await download(page, button(page, "Model as PNG"));
  expect([name, PNG.sync.read(bytes).width]).toEqual(["thing.lwo.size-256.png", 256]);
});

test("with no model, no zip is saved", async ({ page }) => {
  await give(page, IMAGES);
  await expect(page.locator(".sidebar")).toContainText("ridges.tga");
  const saved = watchDownloads(page);
  await button(page, "Export").click();
  await button(page, "All models as glTF, in a zip").click();
  await expect(page.getByText("There is no model to export.")).toBeVisible();
  await exported(page, "Report as JSON");
  expect(saved).toEqual(["report.json"]);
});

test("a long export shows progress and can be cancelled, and the files stay open", async ({ page }) => {
  const layers = Array.from({ length: 100 }, (_, order) =>
    noiseLayer({ order, opacity: 0.1 }, 0.1 + order / 100, f4(1, 0, 0)),
  );
  await give(page, { "slow.lwo": square(...layers), "quick.lwo": square(), ...IMAGES });
  await expect(page.locator(".sidebar")).toContainText("slow.lwo");
  const saved = watchDownloads(page);

  await button(page, "Export").click();
  await button(page, "All models as glTF, in a zip").click();
  await expect(page.getByRole("progressbar", { name: "Exporting" })).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toBeHidden();

  await goTo(page, { address: { path: "quick.lwo", part: "" } });
  await expect(title(page)).toHaveText("quick.lwo");
  await exported(page, "Model as glTF");
  expect(saved).toEqual(["quick.lwo.glb"]);
  await expect(page.getByText("restart")).toBeHidden();
});
