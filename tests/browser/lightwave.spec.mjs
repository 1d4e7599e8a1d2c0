// A LightWave object's layers: as drawn, as traced, and as the command line probes them.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PNG } from "pngjs";
import { cases, corpus, sample, shared, texeltrace } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { writeFolder } from "./disk.mjs";
import {
  button,
  colourCount,
  drawn,
  expect,
  give,
  goTo,
  needCorpora,
  openByName,
  openFile,
  openSample,
  sceneImage,
  step,
  test,
  title,
} from "./kit.mjs";
import { gapBetween, levelsAt, openMenu, pictureOf, runCopiedProbe } from "./tracing.mjs";
import { imageLayer, squares, tga, valueLayer } from "./writers.mjs";

const numbersIn = (text) => text.split(", ").map(Number);

/** Clicks the middle of one of the canvas's pixels, and returns the colour that the core's probe gives for it. */
async function probeAt(page, x, y) {
  const box = await page.locator("canvas.scene").boundingBox();
  await page.mouse.click(box.x + x + 0.5, box.y + y + 0.5);
  const colour = numbersIn(await step(page, "Colour").textContent());
  await button(page, "Clear the trace").click();
  return colour.map((level) => 255 * Math.max(0, Math.min(1, level)));
}

const OBJECTS = readdirSync(cases("layers")).filter((name) => name.endsWith(".lwo"));

for (const [family, count] of Object.entries({
  projection: 6,
  blend: 8,
  wrap: 4,
  falloff: 5,
  gradient: 11,
  procedural: 4,
})) {
  test(`the GPU's pixels agree with the probe for every ${family}`, async ({ page }) => {
    test.slow();
    const names = OBJECTS.filter((name) => name.startsWith(family));
    expect(names).toHaveLength(count);
    await page.setViewportSize({ width: 1200, height: 600 });
    await drop(page, ...[...names, "swatch.tga"].map((name) => cases(`layers/${name}`)));
    for (const name of names) {
      await openFile(page, name);
      await page.getByLabel(/^Show/).first().selectOption("COLR");
      await expect(page.getByLabel("View Colour alone")).toHaveAttribute("aria-pressed", "true");
      const image = await sceneImage(page);
      for (const [across, down] of [
        [-41, -33],
        [47, -12],
        [-9, 52],
      ]) {
        const x = (image.width >> 1) + across;
        const y = (image.height >> 1) + down;
        const probed = await probeAt(page, x, y);
        expect
          .soft(gapBetween(probed, levelsAt(image, x, y)), `${name} at ${x}, ${y}`)
          .toBeLessThanOrEqual(2);
      }
    }
  });
}

test("a clicked point is traced layer by layer, as the command line traces it", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openSample(page);
  await openFile(page, "beacon.lwo");
  await drawn(page);
  await page.locator(".solid").click({ position: { x: 420, y: 220 } });
  await expect(page.locator(".trace .layer")).toHaveCount(3);
  await expect(page.locator(".trace .layer").nth(1)).toContainText("approximate");
  await button(page, "Copy as a probe command").click();
  const options = (await page.evaluate(() => navigator.clipboard.readText())).split(" ").slice(3);
  const printed = JSON.parse(
    texeltrace("probe", sample("LIGHTWAVE/Objects/beacon.lwo"), ...options, "--json"),
  );
  const shown = numbersIn(await step(page, "Colour").textContent());
  for (const [at, level] of printed.channels.COLR.value.entries()) expect(shown[at]).toBeCloseTo(level, 3);

  await page.getByRole("button", { name: /^Pixel \d+, \d+ of GLOBE.TGA/ }).click();
  await expect(step(page, "File offset")).toContainText("0x");
});

test("the copied command prints the page's colour, with layers hidden or alone and an image picked", async ({
  page,
  context,
}, info) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const layers = [imageLayer({ order: 0 }), valueLayer({ order: 1, opacity: 0.5 }, [0, 0, 1], 0)];
  const folder = writeFolder(info.outputPath("project"), {
    "it's.lwo": squares([{ surface: layers }], ["wood.tga"]),
    "a/wood.tga": tga(1, [[255, 0, 0]]),
    "b b/wood.tga": tga(1, [[0, 255, 0]]),
  });
  await drop(page, folder);
  await openFile(page, "it's.lwo");
  await drawn(page);
  await page.locator(".solid").press("Enter");

  const expectBoth = async (colour) => {
    await expect(step(page, "Colour")).toHaveText(colour.join(", "));
    const { printed } = await runCopiedProbe(page, folder);
    expect(printed.channels.COLR.value).toEqual(colour);
  };
  await expectBoth([0.5, 0, 0.5]);
  await page.getByLabel("files have this name").selectOption("b b/wood.tga");
  await expectBoth([0, 0.5, 0.5]);
  await page.getByLabel("Solo Image").click();
  await expectBoth([0, 1, 0]);
  await page.getByLabel("Solo Image").click();
  await expectBoth([0, 0.5, 0.5]);
  await page.getByLabel("Hide Value").click();
  await expectBoth([0, 1, 0]);
});

test("layers can be hidden or shown alone, and the geometry's too", async ({ page }) => {
  await openSample(page);
  await openFile(page, "beacon.lwo");
  const pictures = new Set([await pictureOf(page)]);
  const controls = [
    page.getByLabel("Hide Image, spherical Y"),
    page.getByLabel("Solo Fractal Noise"),
    button(page, "Wireframe"),
    button(page, "Top"),
  ];
  const expectNewPicture = async (control) => {
    await control.click();
    await expect.poll(async () => pictures.has(await pictureOf(page))).toBe(false);
    pictures.add(await pictureOf(page));
  };
  for (const control of controls) await expectNewPicture(control);
  await openMenu(page, "Layers");
  await expectNewPicture(page.locator(".menu input").first());
});

test("a missing image is named and left out, and an unreadable one is not called missing", async ({
  page,
}) => {
  await give(page, { "beacon.lwo": readFileSync(sample("LIGHTWAVE/Objects/beacon.lwo")) });
  await expect(page.locator(".layer .not-evaluated").first()).toContainText("No image is named globe");
  await give(page, { "globe.iff": "FORM\0\0\0\x04DEEP" });
  await expect(page.locator(".layer .not-evaluated").first()).toContainText(
    "its format (IFF) cannot be read here",
  );
});

test.describe("the corpus", () => {
  needCorpora();

  for (const half of [0, 1]) {
    test(`every object renders without an error, half ${half + 1}`, async ({ page }, info) => {
      test.setTimeout(600_000);
      const objects = corpus("lightwave");
      expect(objects).toHaveLength(240);
      await page.setViewportSize({ width: 1000, height: 560 });
      await drop(page, join(shared, "corpus/lightwave"));
      await expect(title(page)).toContainText("resolve");
      mkdirSync(info.outputPath("objects"));
      const invisible = [];
      for (const { path, expected } of objects.filter((_, at) => at % 2 === half)) {
        await goTo(page, { address: { path }, look: { backFaces: true } });
        await expect(title(page)).toHaveText(basename(path));
        await expect(page.locator(".titlebar")).toContainText(dirname(path));
        const image = await sceneImage(page);
        await expect(page.getByRole("alert")).toHaveCount(0);
        if (expected.triangles > 0 && colourCount(image) < 2) invisible.push(path);
        // Kept, so that a person can look through them all.
        writeFileSync(info.outputPath("objects", `${path.replaceAll("/", "_")}.png`), PNG.sync.write(image));
      }
      expect(invisible).toEqual([]);
    });
  }

  test("a pixel of a textured Red Line model is explained down to its JPEG", async ({ page }) => {
    await drop(page, join(shared, "corpus/lightwave/redline"));
    await expect(title(page)).toContainText("resolve");
    await openByName(page, "mesh_cab.lwo");
    expect(colourCount(await sceneImage(page))).toBeGreaterThan(2000);
    await page.locator(".solid").click();
    await expect(page.getByRole("button", { name: /^Pixel \d+, \d+ of .*\.jpg/ }).first()).toBeVisible();
  });
});
