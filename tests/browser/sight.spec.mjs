// A click on a model explains the colour that is really on screen, and the controls change what they say.

import { join } from "node:path";
import { runInShell, shared } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { expectAccessible } from "./accessibility.mjs";
import { writeFolder } from "./disk.mjs";
import {
  button,
  drawn,
  expect,
  give,
  goTo,
  linkOf,
  needCorpora,
  openByName,
  openFile,
  openSample,
  painterOf,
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
  gapAt,
  isStripe,
  levelsAt,
  openMenu,
  pictureOf,
  pixelsThat,
  pointTrace,
  redrawnBy,
  runCopiedProbe,
  tracedColour,
} from "./tracing.mjs";
import { chunk, f4, imageLayer, s0, squares, sub, tga, u2, u4, value } from "./writers.mjs";

/** In levels of 255. The screen rounds after each surface. */
const TOLERANCE = 2;
const SIDE = 400;
const MIDDLE = [SIDE / 2 + 7, SIDE / 2 - 11];

test.use({ viewport: { width: 1280, height: 800 } });

async function show(page, files) {
  await give(page, files);
  await drawn(page);
  await resizeScene(page, SIDE);
}

const seen = (page) => pointTrace(page).locator(".seen summary strong");
const pane = (z, colour, ...settings) => ({ z, surface: [value("COLR", ...colour), ...settings] });
const GLASS = pane(-0.3, [1, 0.1, 0.1], value("TRAN", 0.5), value("SPEC", 0.6));
const FILTER = pane(-0.2, [0.2, 0.9, 0.6], value("TRAN", 0.7), value("CLRF", 1));
const GLOW = pane(-0.1, [0.1, 0.1, 0.5], value("LUMI", 0.5), value("ADTR", 1));
const WALL = pane(0, [0.9, 0.8, 0.3]);

test("every surface of a pixel is traced from the front, down to the colour on screen", async ({ page }) => {
  await show(page, { "panes.lwo": squares([WALL, GLOW, FILTER, GLASS]) });
  expect(await gapAt(page, ...MIDDLE)).toBeLessThanOrEqual(TOLERANCE);
  await expect(seen(page)).toHaveText(["square3", "square2", "square1", "square0"]);
  await expect(step(page, "Transparency")).toHaveText("0.5");
  await expect(step(page, "Direct light")).toBeVisible();
  await expect(step(page, "Lets through")).toHaveText("0.5, 0.5, 0.5");
  await expectAccessible(page);

  await redrawnBy(page, () => button(page, "Hide square3").click());
  await expect(seen(page)).toHaveText(["square2", "square1", "square0"]);
  await openMenu(page, "Surfaces (1 hidden)");
  await redrawnBy(page, () => page.getByRole("checkbox", { name: "square0" }).uncheck());
  await expect(step(page, "Backdrop")).toBeVisible();
  await page.keyboard.press("Escape");
  expect(await gapAt(page, ...MIDDLE)).toBeLessThanOrEqual(TOLERANCE);
});

test("see-through surfaces that the file has out of order still give the screen's colour", async ({
  page,
}) => {
  await show(page, { "panes.lwo": squares([FILTER, GLASS, WALL, GLOW]) });
  expect(await gapAt(page, ...MIDDLE)).toBeLessThanOrEqual(TOLERANCE);
  await expect(seen(page)).toHaveText(["square1", "square0", "square3", "square2"]);
});

test("the trace has the screen's colour on textured, bumped and shiny surfaces", async ({ page }) => {
  test.slow();
  await openSample(page);
  for (const name of ["beacon.lwo", "WARDEN.BGF"]) {
    await openFile(page, name);
    await drawn(page);
    await resizeScene(page, SIDE);
    const covered = (await coveredPixels(page)).filter(([, y]) => y > 70);
    const gaps = [];
    for (let nth = 1; nth <= 12; nth++)
      gaps.push(await gapAt(page, ...covered[Math.floor((covered.length * nth) / 13.3)]));
    // On a polygon's outline the screen smooths between two surfaces, so a few may differ.
    expect(gaps.filter((gap) => gap > TOLERANCE).length, `${name}: ${gaps}`).toBeLessThanOrEqual(3);
  }
});

test("the copied command prints the same pixel", async ({ page, context }, info) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const folder = writeFolder(info.outputPath("project"), { "panes.lwo": squares([WALL, FILTER, GLASS]) });
  await drop(page, join(folder, "panes.lwo"));
  await drawn(page);
  await openMenu(page, "Surfaces");
  await page.getByRole("checkbox", { name: "square0" }).uncheck();
  await page.locator(".solid").press("Enter");
  const { command, printed } = await runCopiedProbe(page, folder);
  expect(command).toContain("--hide-surface='square0'");
  const { pixel } = printed;
  expect(pixel.surfaces.map(({ surface }) => surface)).toEqual(["square2", "square1"]);
  expect(pixel.colour).toEqual(await tracedColour(page));
});

test("a LightWave triangle's vertices lead to their points' bytes, in any layer", async ({ page }, info) => {
  const object = squares([WALL, pane(-0.5, [1, 0, 0])]);
  await show(page, { "walls.lwo": object });
  await clickPixel(page, ...MIDDLE);
  await expect(pointTrace(page).locator("dt", { hasText: /^Vertex [0-3]$/ })).toHaveCount(3);

  const folder = writeFolder(info.outputPath("project"), { "walls.lwo": object });
  const output = runInShell("texeltrace probe walls.lwo --surface square1 --at=0.5,-0.2,-0.5 --json", folder);
  const vertices = JSON.parse(output).geometry.filter(({ label }) => label.startsWith("Vertex"));
  expect(vertices).toHaveLength(3);
  const corners = [f4(-1, -1, -0.5), f4(-1, 1, -0.5), f4(1, 1, -0.5), f4(1, -1, -0.5)];
  for (const { label, span } of vertices)
    expect([...object.subarray(span.start, span.end)]).toEqual([...corners[label.at(-1)]]);
});

test("a point that is turned out of sight says so, and keeps its steps", async ({ page }) => {
  await show(page, { "wall.lwo": squares([WALL]) });
  await clickPixel(page, ...MIDDLE);
  await button(page, "Back").click();
  await expect(pointTrace(page)).toContainText("now out of sight");
  await expect(step(page, "Colour")).toHaveText("0.9, 0.8, 0.3");
});

test("what is not applied is named on the surface and in the trace, and leads to its bytes", async ({
  page,
}) => {
  await show(page, { "odd.lwo": squares([{ surface: [sub("ZZZZ", u2(7))] }]) });
  await clickPixel(page, ...MIDDLE);
  await expect(page.getByLabel("Layer stack").locator(".caveat")).toContainText("ZZZZ");
  await pointTrace(page).getByLabel("Show the bytes of ZZZZ").click();
  await expect(page.locator(".bytes")).toContainText("ZZZZ");
});

test("a surface whose image is missing can be marked, until the image comes", async ({ page }) => {
  await show(page, { "wall.lwo": squares([{ surface: [imageLayer({ order: 0 })] }], ["wood.tga"]) });
  expect(await pixelsThat(page, isStripe)).toEqual([]);
  await redrawnBy(page, () => button(page, "Mark missing").click());
  expect((await pixelsThat(page, isStripe)).length).toBeGreaterThan(10_000);
  await give(page, { "wood.tga": tga(1, [[0, 255, 0]]) });
  await goTo(page, { address: { path: "wall.lwo" }, look: { marksMissing: true } });
  await expect.poll(async () => (await pixelsThat(page, isStripe)).length).toBe(0);
  await expect(button(page, "Mark missing")).toHaveCount(0);
});

test.describe("shaping", () => {
  const POINTS = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => [
    bits & 1 ? 1 : -1,
    bits & 2 ? 1 : -1,
    bits & 4 ? 1 : -1,
  ]);
  const FACES = [
    [0, 2, 3, 1],
    [5, 7, 6, 4],
    [4, 6, 2, 0],
    [1, 3, 7, 5],
    [2, 6, 7, 3],
    [4, 0, 1, 5],
  ];
  /** A cube's cage, with a morph that pulls its right side in, and three frames of an image. */
  const FILES = {
    "blob.lwo": chunk(
      "FORM",
      "LWO2",
      chunk("TAGS", s0("skin")),
      chunk("PNTS", f4(...POINTS)),
      chunk(
        "VMAP",
        "MORF",
        u2(3),
        s0("thin"),
        [1, 3, 5, 7].map((point) => [u2(point), f4(-1.5, 0, 0)]),
      ),
      chunk(
        "POLS",
        "SUBD",
        FACES.map((face) => u2(4, ...face)),
      ),
      chunk(
        "PTAG",
        "SURF",
        FACES.map((_, at) => u2(at, 0)),
      ),
      chunk("CLIP", u4(1), sub("ISEQ", [Buffer.of(3, 0)], u2(0, 0, 1, 3), s0("film"), s0(".tga"))),
      chunk("SURF", s0("skin"), s0(""), imageLayer({ order: 0 })),
    ),
    "film001.tga": tga(1, [[255, 0, 0]]),
    "film002.tga": tga(1, [[0, 255, 0]]),
    "film003.tga": tga(1, [[0, 0, 255]]),
  };
  const slider = (page, name) => page.getByRole("slider", { name });

  test("the cage, a morph and a frame change the model, and a link keeps them", async ({
    page,
    stranger,
  }) => {
    await show(page, FILES);
    for (const key of ["-", "-"]) await redrawnBy(page, () => page.locator(".solid").press(key));
    const smooth = await coveredArea(page);
    await redrawnBy(page, () => button(page, "Cage").click());
    const cage = await coveredArea(page);
    expect(cage).toBeGreaterThan(1.5 * smooth);
    await redrawnBy(page, () => slider(page, "Subdivision").press("ArrowRight"));
    await expect(button(page, "Cage")).toHaveAttribute("aria-pressed", "false");
    const coarse = await coveredArea(page);
    await redrawnBy(page, () => slider(page, "Morph thin").press("End"));
    expect(await coveredArea(page)).toBeLessThan(0.8 * coarse);
    await redrawnBy(page, () => slider(page, "Frame").press("End"));
    const covered = await coveredPixels(page);
    await clickPixel(page, ...covered[covered.length >> 1]);
    await expect(step(page, "Colour")).toHaveText("0, 0, 1");
    await expectAccessible(page);

    const friend = await stranger(await linkOf(page));
    await drawn(friend);
    await resizeScene(friend, SIDE);
    await expect(slider(friend, "Morph thin")).toHaveValue("100");
    expect((await pictureOf(friend)) === (await pictureOf(page))).toBe(true);
  });

  test("the mesh goes to the GPU again when its shaping changes, and only then", async ({ page }) => {
    await show(page, FILES);
    const painter = painterOf(page);
    await painter.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      const { bufferData } = prototype;
      globalThis.uploads = 0;
      prototype.bufferData = function (target, ...rest) {
        if (target === this.ELEMENT_ARRAY_BUFFER) globalThis.uploads++;
        bufferData.call(this, target, ...rest);
      };
    });
    await redrawnBy(page, () => button(page, "Wireframe").click());
    await redrawnBy(page, () => page.getByLabel(/^Show/).first().selectOption("COLR"));
    await clickPixel(page, ...MIDDLE);
    await redrawnBy(page, () => button(page, "Hide this surface").click());
    await redrawnBy(page, () => button(page, "Hide this surface").click());
    expect(await painter.evaluate(() => globalThis.uploads)).toBe(0);
    await redrawnBy(page, () => button(page, "Cage").click());
    expect(await painter.evaluate(() => globalThis.uploads)).toBe(1);
  });

  test("a plain object has none of these controls", async ({ page }) => {
    await show(page, { "wall.lwo": squares([WALL]) });
    await expect(page.locator(".tools:visible")).toHaveText([/^Show/]);
    await expect(page.locator(".tools").locator("button, input, .menu")).toHaveCount(0);
  });
});

test("a click on Red Line's planet goes through its shell, and explains the teal", async ({ page }) => {
  needCorpora();
  await drop(page, join(shared, "corpus/lightwave/redline"));
  await expect(title(page)).toContainText("resolve");
  await openByName(page, "mesh_planet.lwo");
  await drawn(page);
  await resizeScene(page, SIDE);
  expect(await gapAt(page, ...MIDDLE)).toBeLessThanOrEqual(TOLERANCE);
  await expect(title(page)).toHaveText("earth");
  await expect(seen(page).first()).toHaveText("hallo");
  await expect(seen(page).last()).toHaveText("earth");
  const [red, green, blue] = levelsAt(await sceneImage(page), ...MIDDLE);
  expect(Math.min(green, blue)).toBeGreaterThan(red + 60);
});
