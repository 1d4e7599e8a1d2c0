// A LightWave scene in the page: its picture, its tree, its timeline, its traces and links to it.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { jsonOf } from "../support/gltf.mjs";
import { sample, shared } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { expectAccessible } from "./accessibility.mjs";
import { readLink, readSavedPage } from "./bundles.mjs";
import {
  button,
  colourCount,
  download,
  drawn,
  expect,
  exported,
  give,
  goTo,
  linkOf,
  needCorpora,
  numbered,
  openByName,
  openFile,
  resizeScene,
  sceneImage,
  step,
  test,
  title,
} from "./kit.mjs";
import { glCalls } from "./painting.mjs";
import {
  clickPixel,
  gapAt,
  levelsAt,
  pictureOf,
  pixelsThat,
  pointTrace,
  redrawnBy,
  runCopiedProbe,
  tracedColour,
} from "./tracing.mjs";
import {
  chunk,
  enveloped,
  f4,
  glowing,
  imageLayer,
  lws,
  motion,
  s0,
  sceneCamera,
  sceneObject,
  squares,
  sub,
  tga,
  u2,
  u4,
  value,
} from "./writers.mjs";

/** The view is this many pixels square. From the usual camera, a metre at the origin is 20 of them. */
const SIDE = 200;
const MIDDLE = [100, 100];
const LEFT = [40, 100];
const RIGHT = [160, 100];

const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const BLACK = [0, 0, 0];

const GLOW = [value("DIFF", 0), value("LUMI", 1)];
const squareOf = (colour) => squares([{ surface: glowing(colour) }]);
const OBJECTS = { "red.lwo": squareOf([1, 0, 0]), "green.lwo": squareOf([0, 1, 0]) };
const CAMERA = sceneCamera("Front", { at: [0, 0, -10] });
const BACKDROP = ["SolidBackdrop 1", "BackdropColor 0 0 1"];

/** Goes from the left to the right over the whole of a scene. */
const CROSSING = [
  [0, -3],
  [10, 3],
];
/** A null with a square on it, which crosses over a second square, and a camera that is off to the left. */
const YARD = {
  ...OBJECTS,
  "yard.lws": lws(
    ["AddNullObject cart", motion("ObjectMotion", { at: [CROSSING, 0, 0] })],
    sceneObject("D:\\Show\\red.lwo", {}, "ParentItem 10000000"),
    sceneObject("green.lwo", { at: [0, 3, 0] }, "Plugin ItemMotionHandler 1 LW_Follower", "EndPlugin"),
    CAMERA,
    sceneCamera("Side", { at: [-3, 0, -10] }),
    BACKDROP,
  ),
};

const item = (page, name) => page.getByRole("tree", { name: "Items" }).getByRole("treeitem", { name });
const itemNames = (page) => page.locator(".branch .name");
const markedLine = (page) => page.locator(".bytes .line .selected").first();
const frameField = (page) => page.getByRole("spinbutton", { name: "Frame" });
const cameraSelect = (page) => page.getByRole("combobox", { name: "Camera" });
const fact = (page, label) =>
  page
    .getByRole("region", { name: /^At frame/ })
    .locator("dl > div", { has: page.getByText(label, { exact: true }) })
    .locator("dd");

async function show(page, files) {
  await give(page, files);
  await openFile(
    page,
    Object.keys(files).find((name) => name.endsWith(".lws")),
  );
  await drawn(page);
  await resizeScene(page, SIDE);
}

const expectColour = (page, pixel, levels) =>
  expect.poll(async () => levelsAt(await sceneImage(page), ...pixel)).toEqual(levels);

async function goToFrame(page, frame) {
  await frameField(page).fill(String(frame));
  await frameField(page).press("Enter");
  await expect(page.getByRole("region", { name: `At frame ${frame}` })).toBeVisible();
}

test.describe("the picture", () => {
  test("is seen through the scene's camera, whose frame is marked, and through any other", async ({
    page,
  }) => {
    await show(page, YARD);
    await expectColour(page, LEFT, RED);
    await expectColour(page, [100, 40], GREEN);
    await expectColour(page, MIDDLE, BLUE);

    await page.locator(".solid").evaluate(({ style }) => (style.width = "400px"));
    await expect.poll(() => page.locator(".mask").boundingBox()).toMatchObject({ width: 200, height: 200 });
    await expectColour(page, [140, 100], RED);

    await cameraSelect(page).selectOption("Side");
    await expectColour(page, [200, 100], RED);
  });

  test("a free camera starts just where the scene's is, however that is rolled", async ({ page }) => {
    const rolled = sceneCamera("Rolled", { at: [1, 2, -10], turn: [-0.1, 0.2, 0.7] });
    await show(page, { ...OBJECTS, "roll.lws": lws(sceneObject("red.lwo"), rolled, BACKDROP) });
    const own = await sceneImage(page);
    await cameraSelect(page).selectOption("Free");
    await expect(page.locator(".mask")).toHaveCount(0);
    const free = await sceneImage(page);
    expect(colourCount(own)).toBeGreaterThan(1);
    expect(free.data.filter((level, at) => level !== own.data[at]).length).toBeLessThan(40);

    await cameraSelect(page).selectOption("Rolled");
    await redrawnBy(page, () => page.locator(".solid").press("ArrowLeft"));
    await expect(cameraSelect(page)).toHaveValue("free");
    await expectColour(page, MIDDLE, RED);
    await page.locator(".solid").press("0");
    await expect.poll(async () => (await sceneImage(page)).data.equals(own.data)).toBe(true);
  });

  test("instances are drawn at once, and a mirrored one shows its front", async ({ page }) => {
    const row = [-3, 0].map((x) => sceneObject("red.lwo", { at: [x, 0, 0] }));
    const mirrored = sceneObject("red.lwo", { at: [3, 0, 0], scale: [-1, 1, 1] });
    const turnedAway = sceneObject("red.lwo", { at: [0, 3, 0], turn: [Math.PI, 0, 0] });
    await show(page, { ...OBJECTS, "row.lws": lws(row, mirrored, turnedAway, CAMERA, BACKDROP) });
    for (const pixel of [LEFT, MIDDLE, RIGHT]) await expectColour(page, pixel, RED);
    await expectColour(page, [100, 40], BLUE);
    const calls = await glCalls(page);
    await redrawnBy(page, () => page.locator(".solid").press("ArrowLeft"));
    expect((await calls()).drawElementsInstanced).toBe(2);
  });

  test("a centimetre decides what is in front, close up and kilometres away", async ({ page }) => {
    const pair = (x, z, size, gap) => [
      sceneObject("red.lwo", { at: [x, 0, z], scale: [size, size, size] }),
      sceneObject("green.lwo", { at: [x, 0, z + gap], scale: [size, size, size] }),
    ];
    const pairs = [pair(-0.015, 0.05, 0.005, 0.0001), pair(1500, 5000, 500, 0.01)];
    await show(page, { ...OBJECTS, "deep.lws": lws(pairs, sceneCamera("Eye"), BACKDROP) });
    await expectColour(page, LEFT, RED);
    await expectColour(page, RIGHT, RED);
  });

  test("lights, dissolves and morphs follow the frame", async ({ page }) => {
    const rising = [
      [0, 0],
      [10, 1],
    ];
    const wide = chunk(
      "FORM",
      "LWO2",
      chunk("PNTS", f4(-4, -1, 0, -4, 1, 0, 4, 1, 0, 4, -1, 0)),
      chunk("POLS", "FACE", u2(4, 0, 1, 2, 3)),
    );
    await show(page, {
      ...OBJECTS,
      "wide.lwo": wide,
      "matt.lwo": squares([{ surface: [value("COLR", 1, 1, 1), value("DIFF", 1)] }]),
      "change.lws": lws(
        sceneObject("red.lwo", {}, enveloped("MorphAmount", rising), "MorphTarget 2"),
        sceneObject("wide.lwo", { at: [0, 100, 0] }),
        sceneObject("green.lwo", { at: [0, 3, 0] }, enveloped("ObjectDissolve", rising)),
        sceneObject("matt.lwo", { at: [0, -3, 0] }),
        [
          "AmbientIntensity 0",
          "AddLight",
          "LightType 0",
          "LightColor 1 1 0",
          enveloped("LightIntensity", rising),
        ],
        CAMERA,
        BACKDROP,
      ),
    });
    await expectColour(page, LEFT, BLUE);
    await expectColour(page, [100, 40], GREEN);
    await expectColour(page, [100, 160], BLACK);
    const calls = await glCalls(page);
    await goToFrame(page, 80);
    await expectColour(page, LEFT, RED);
    await expectColour(page, [100, 40], [0, 51, 204]);
    await expectColour(page, [100, 160], [204, 204, 0]);
    expect(Object.keys(await calls()).filter((name) => !name.startsWith("draw"))).toEqual([]);
  });

  test("an image sequence follows the frame", async ({ page }) => {
    const clip = chunk("CLIP", u4(1), sub("ISEQ", [Buffer.of(3, 0)], u2(0, 0, 1, 2), s0("film"), s0(".tga")));
    const screen = squares([{ surface: [GLOW, imageLayer({ order: 0 })] }]);
    await show(page, {
      "screen.lwo": chunk("FORM", screen.subarray(8), clip),
      "film001.tga": tga(1, [RED]),
      "film002.tga": tga(2, [GREEN, GREEN]),
      "cinema.lws": lws(sceneObject("screen.lwo"), CAMERA),
    });
    await expectColour(page, MIDDLE, RED);
    await goToFrame(page, 2);
    await expectColour(page, MIDDLE, GREEN);
  });

  test("a missing object is a labelled box until its file is dropped", async ({ page }) => {
    await show(page, { "lane.lws": lws(sceneObject("C:/Objects/RED.LWO"), CAMERA, BACKDROP) });
    await expect(page.locator(".absent")).toHaveText("✕ RED");
    await expect(item(page, "RED").getByRole("img", { name: "missing object" })).toBeVisible();
    await expectColour(page, MIDDLE, BLUE);
    expect(colourCount(await sceneImage(page))).toBeGreaterThan(1);

    await give(page, { "red.lwo": OBJECTS["red.lwo"] });
    await expect(page.locator(".absent")).toHaveCount(0);
    await expect(title(page)).toHaveText("lane.lws");
    await expectColour(page, MIDDLE, RED);
  });

  test("many scenes leave no more on the GPU than one does", async ({ page }) => {
    const names = numbered(8, (at) => `take${at}.lws`);
    const take = (at) => lws(sceneObject("wall.lwo", { at: [at / 4, 0, 0] }), sceneObject("red.lwo"), CAMERA);
    await show(page, {
      ...OBJECTS,
      "wall.lwo": squares([{ surface: [imageLayer({ order: 0 })] }], ["brick.tga"]),
      "brick.tga": tga(1, [[200, 60, 30]]),
      ...Object.fromEntries(names.map((name, at) => [name, take(at)])),
    });
    const calls = await glCalls(page);
    for (const name of names.toReversed()) {
      await openFile(page, name);
      await drawn(page);
    }
    const counts = await calls();
    expect(counts.createBuffer).toBeGreaterThan(names.length);
    for (const kind of ["Buffer", "Texture", "VertexArray", "Program", "Framebuffer", "Renderbuffer"])
      expect([kind, counts[`create${kind}`]]).toEqual([kind, counts[`delete${kind}`]]);
  });
});

test.describe("the tree", () => {
  test("selects, folds, hides and solos by keyboard", async ({ page }) => {
    await show(page, YARD);
    await expect(itemNames(page)).toHaveText(["cart", "red", "green", "Front", "Side"]);
    await expect(item(page, "red")).toHaveAttribute("aria-level", "2");
    await expect(item(page, "green").getByRole("img", { name: "something is not applied" })).toBeVisible();

    const tree = page.getByRole("tree", { name: "Items" });
    await tree.press("ArrowDown");
    await tree.press("ArrowRight");
    await expect(title(page)).toHaveText("red");
    const brackets = () =>
      page
        .locator(".brackets path")
        .last()
        .evaluate((path) => {
          const { x, y, width, height } = path.getBBox();
          return [x, y, width, height].map((share) => Math.round(200 * share));
        });
    await expect.poll(brackets).toEqual([20, 80, 40, 40]);
    await tree.press("ArrowLeft");
    await expect(page.locator(".locator")).toHaveText("cart");
    await tree.press("ArrowLeft");
    await expect(itemNames(page)).toHaveText(["cart", "green", "Front", "Side"]);

    await tree.press("x");
    await expectColour(page, LEFT, BLUE);
    await tree.press("i");
    await expectColour(page, LEFT, RED);
    await expectColour(page, [100, 40], BLUE);
    await expect(button(page, "Solo this item")).toHaveAttribute("aria-pressed", "true");
    await tree.press("i");
    await expectColour(page, [100, 40], GREEN);

    await tree.press("Enter");
    await expectColour(page, MIDDLE, RED);
    await tree.press("End");
    await tree.press("Enter");
    await expect(cameraSelect(page)).toHaveValue("1");
  });

  test("a hidden light is off; an object alone is still lit, and a light alone still has objects", async ({
    page,
  }) => {
    const lamp = (name, colour) => [
      "AddLight",
      `LightName ${name}`,
      `LightColor ${colour}`,
      "LightIntensity 1",
    ];
    await show(page, {
      "matt.lwo": squares([{ surface: [value("COLR", 1, 1, 1), value("DIFF", 1)] }]),
      "lit.lws": lws(
        sceneObject("matt.lwo"),
        lamp("Key", "1 0 0"),
        lamp("Fill", "0 1 0"),
        CAMERA,
        "AmbientIntensity 0",
      ),
    });
    await item(page, "Key").click();
    await button(page, "Hide this item").click();
    await expectColour(page, MIDDLE, GREEN);
    await button(page, "Solo this item").click();
    await expectColour(page, MIDDLE, RED);
    expect(await gapAt(page, ...MIDDLE)).toBe(0);
    await button(page, "Solo this item").click();
    await expectColour(page, MIDDLE, [255, 255, 0]);
  });

  test("an item's facts are those of the frame, and lead to their lines", async ({ page }) => {
    await show(page, YARD);
    await item(page, "cart").click();
    await expect(fact(page, "Position")).toContainText("-3, 0, 0");
    await goToFrame(page, 75);
    await expect(fact(page, "Position")).toContainText("1.5, 0, 0");
    await item(page, "red").click();
    await fact(page, "Parent").getByRole("button").click();
    await expect(markedLine(page)).toContainText("ParentItem 10000000");
    await expect(frameField(page)).toHaveValue("75");
  });

  test("thousands of items, each the child of the last, make only a screenful of rows", async ({ page }) => {
    const FIRST_OBJECT_ID = 0x10000000;
    const link = (at) => [
      "LoadObjectLayer 1 red.lwo",
      at > 0 ? `ParentItem ${(FIRST_OBJECT_ID + at - 1).toString(16)}` : [],
    ];
    const chain = numbered(5000, (at) => link(at));
    const away = sceneCamera("Away", { at: [0, 0, -300] });
    await show(page, { ...OBJECTS, "chain.lws": lws(away, chain) });
    await page.getByRole("tree", { name: "Items" }).press("End");
    await expect(page.locator('.branch[aria-selected="true"]')).toHaveAttribute("aria-level", "5000");
    expect(await itemNames(page).count()).toBeLessThan(20);
  });
});

test.describe("the timeline", () => {
  test("is scrubbed by its slider, its field and the keys", async ({ page }) => {
    await show(page, YARD);
    await goToFrame(page, 50);
    await expectColour(page, MIDDLE, RED);
    await page.getByRole("slider", { name: "Scrub" }).press("End");
    await expectColour(page, RIGHT, RED);
    await page.keyboard.press("ArrowLeft");
    await page.locator(".solid").press(",");
    await expect(frameField(page)).toHaveValue("98");
    for (const key of "...") await page.keyboard.press(key);
    await expect(frameField(page)).toHaveValue("100");
    await goToFrame(page, -5);
    await expectColour(page, LEFT, RED);
  });

  test("plays by the clock, and asks the core for nothing but each frame", async ({ page }) => {
    await show(page, YARD);
    await expect(item(page, "cart")).toBeVisible();
    await page.locator(".solid").focus();
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      globalThis.asked = new Set();
      Worker.prototype.postMessage = function (message, ...rest) {
        if (message.path?.[0] === "ask") asked.add(message.argumentList[0].value);
        postMessage.call(this, message, ...rest);
      };
      globalThis.time = performance.now();
      performance.now = () => time;
    });
    await page.keyboard.press("Space");
    for (const [seconds, frame, pixel] of [
      [5.01, "50", MIDDLE],
      [4.9, "99", RIGHT],
      [0.3, "1", LEFT],
    ]) {
      await page.evaluate((seconds) => (globalThis.time += 1000 * seconds), seconds);
      await expect(frameField(page)).toHaveValue(frame);
      await expectColour(page, pixel, RED);
    }
    // The list's thumbnails are drawn whenever nothing else is asked.
    expect(await page.evaluate(() => [...asked].filter((question) => question !== "thumbnail"))).toEqual([
      "playback",
    ]);
    await page.keyboard.press("Space");
    await expect(page.getByRole("region", { name: "At frame 1" })).toBeVisible();
  });

  test("stops when the tab is hidden, and when the view is left", async ({ page }) => {
    await show(page, YARD);
    await button(page, "Play").click();
    await expect(frameField(page)).not.toHaveValue("0");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect(button(page, "Play")).toBeVisible();

    await button(page, "Play").click();
    await openFile(page, "red.lwo");
    await drawn(page);
    const calls = await glCalls(page);
    await page.evaluate(async () => {
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    });
    expect(await calls()).toEqual({});
  });
});

test.describe("a click", () => {
  test("is traced through its item and that one's parent, and follows them in time", async ({ page }) => {
    await show(page, YARD);
    expect(await gapAt(page, ...LEFT)).toBe(0);
    await expect(title(page)).toHaveText("red");
    await expect(item(page, "red")).toHaveAttribute("aria-selected", "true");
    await expect(step(page, "Item")).toHaveText(["red", "cart"]);
    await expect(step(page, "In the world")).toHaveText(/^-2\.975, -0\.025, 0/);
    await pointTrace(page).getByLabel("Show the bytes of Item").last().click();
    await expect(markedLine(page)).toContainText("AddNullObject cart");

    await goToFrame(page, 50);
    await expect(step(page, "In the world")).toHaveText(/^0\.025, -0\.025, 0/);
    await expect(page.locator(".marker")).toHaveAttribute("style", /left: 50\.2/);
  });

  test("selects a surface, whose layers and channels can be shown alone", async ({ page }) => {
    await show(page, {
      ...OBJECTS,
      "wall.lwo": squares(
        [{ surface: [value("COLR", 0, 1, 0), GLOW, imageLayer({ order: 0 })] }],
        ["brick.tga"],
      ),
      "brick.tga": tga(1, [[200, 60, 30]]),
      "street.lws": lws(sceneObject("red.lwo", { at: [-3, 0, 0] }), sceneObject("wall.lwo"), CAMERA),
    });
    const surface = page.getByRole("combobox", { name: "Surface" });
    await surface.selectOption("square0, in red.lwo");
    await expect(page.locator(".stack .layer")).toHaveCount(0);
    await expect(title(page)).toHaveText("street.lws");

    await clickPixel(page, ...MIDDLE);
    await expect(surface.locator("option")).toHaveText([/in wall\.lwo/]);
    await page.locator(".stack .layer").getByRole("button", { name: /^Hide/ }).click();
    await expectColour(page, MIDDLE, GREEN);
    await page.getByRole("combobox", { name: "Show" }).selectOption("LUMI");
    await expectColour(page, MIDDLE, [255, 255, 255]);
  });

  test("is copied as a command that prints its colour, through either kind of camera", async ({
    page,
    context,
  }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await button(page, "Sample").click();
    await openFile(page, "orrery.lws");
    await goToFrame(page, 40);
    await resizeScene(page, SIDE);
    const expectSameColour = async () => {
      const bright = await pixelsThat(page, (levels) => Math.max(...levels) > 150);
      await clickPixel(page, ...bright[bright.length >> 1]);
      const { command, printed } = await runCopiedProbe(page, sample());
      expect(command).toContain("--frame=40");
      expect(printed.pixel.colour).toEqual(await tracedColour(page));
    };
    await expectSameColour();
    await redrawnBy(page, () => page.locator(".solid").press("ArrowLeft"));
    await expectSameColour();
  });

  test("has the screen's colour all over a real scene", async ({ page }) => {
    needCorpora();
    await drop(page, join(shared, "corpus/scenes/redline"));
    await expect(page.locator(".overview")).toBeVisible();
    await openByName(page, "D01.seq_03_ride.lws");
    await drawn(page);
    await resizeScene(page, 400);
    for (const [pixel, name] of [
      [[207, 178], "mesh_resto"],
      [[177, 115], "mesh_ballon_resto"],
      [[300, 290], "mesh_solbig_opti"],
    ]) {
      expect(await gapAt(page, ...pixel)).toBeLessThanOrEqual(2);
      await expect(title(page)).toHaveText(name);
    }
  });
});

test("the whole scene is exported at its frame, whichever item is selected", async ({ page }) => {
  await show(page, YARD);
  await goToFrame(page, 50);
  await item(page, "green").click();
  const picture = PNG.sync.read((await exported(page, "Scene as PNG")).bytes);
  expect(levelsAt(picture, picture.width / 2, picture.height / 2)).toEqual(RED);
  const { bytes } = await exported(page, "Scene as glTF");
  const { nodes } = jsonOf(bytes);
  expect(nodes.map(({ name }) => name)).toEqual(expect.arrayContaining(["cart", "red", "green", "Side"]));
});

test.describe("a link", () => {
  test("carries the frame, the camera, what is hidden, and just the scene's files", async ({
    page,
    stranger,
  }) => {
    await show(page, {
      ...YARD,
      "spare.lwo": squareOf([1, 1, 1]),
      "other.lws": lws(sceneObject("spare.lwo")),
    });
    await goToFrame(page, 30);
    await cameraSelect(page).selectOption("Side");
    await item(page, "green").click();
    await button(page, "Hide this item").click();
    await expectColour(page, [136, 100], RED);
    const picture = await pictureOf(page);

    const link = await linkOf(page);
    const saved = readSavedPage((await download(page, button(page, "Save as page"))).bytes);
    for (const { paths, view } of [readLink(link), saved]) {
      expect(paths).toEqual(["green.lwo", "red.lwo", "yard.lws"]);
      expect(view.look).toMatchObject({ camera: 1, hiddenLayers: [2], shaping: { frame: 30 } });
    }
    const friend = await stranger(link);
    await drawn(friend);
    await resizeScene(friend, SIDE);
    await expect(title(friend)).toHaveText("green");
    expect((await pictureOf(friend)) === picture).toBe(true);
  });

  test("and a saved page keep a traced surface, at another frame and camera", async ({
    page,
    stranger,
  }, info) => {
    await show(page, YARD);
    await goToFrame(page, 30);
    await cameraSelect(page).selectOption("Side");
    await expectColour(page, [136, 100], RED);
    await clickPixel(page, 136, 100);
    const picture = await pictureOf(page);
    const link = await linkOf(page);
    const saved = info.outputPath("yard.html");
    writeFileSync(saved, (await download(page, button(page, "Save as page"))).bytes);

    for (const url of [link, pathToFileURL(saved).href]) {
      const friend = await stranger(url);
      await drawn(friend);
      await resizeScene(friend, SIDE);
      await expect(frameField(friend)).toHaveValue("30");
      await expect(cameraSelect(friend)).toHaveValue("1");
      await expect(friend.getByRole("combobox", { name: "Surface" })).toContainText("square0");
      await expect(step(friend, "On screen")).toHaveText(RED.join(", "));
      expect((await pictureOf(friend)) === picture).toBe(true);
    }
  });

  test("carries a free camera with its roll and lens", async ({ page, stranger }) => {
    const rolled = sceneCamera("Rolled", { at: [0, 0, -10], turn: [0, 0, 0.7] }, 5);
    await show(page, { ...OBJECTS, "roll.lws": lws(sceneObject("red.lwo"), rolled) });
    await redrawnBy(page, () => page.locator(".solid").press("ArrowUp"));
    const picture = await pictureOf(page);
    const friend = await stranger(await linkOf(page));
    await drawn(friend);
    await resizeScene(friend, SIDE);
    expect((await pictureOf(friend)) === picture).toBe(true);
  });

  test("that names a camera, a surface and items that are not there shows the scene", async ({ page }) => {
    await show(page, YARD);
    const look = { camera: 7, surface: 99, hiddenLayers: [500], shaping: { frame: 50 } };
    await goTo(page, { address: { path: "yard.lws" }, look });
    await expectColour(page, MIDDLE, RED);
    await expect(cameraSelect(page)).toHaveValue("0");
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in a scene, in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await button(page, "Sample").click();
    await openFile(page, "orrery.lws");
    await drawn(page);
    await page.locator(".branch").first().click();
    await button(page, "Hide this item").click();
    await expectAccessible(page);
  });
}

test("the overview ranks missing objects", async ({ page }) => {
  const scene = (...paths) => lws(paths.map((path) => sceneObject(path)));
  await give(page, { "yard.lws": scene("gate.lwo", "wall.lwo"), "lane.lws": scene("wall.lwo") });
  await expect(title(page)).toContainText("2 objects are missing from scenes");
  await expect(page.locator(".ranked .wanted")).toHaveText(["wall.lwo", "gate.lwo"]);

  const { name } = await download(page, button(page, "Export CSV"));
  expect(name).toBe("missing-objects.csv");
  expect(String((await exported(page, "Missing objects as CSV")).bytes)).toContain('"wall.lwo",2');
});

test("a scene's damage is in sight, with its line", async ({ page }) => {
  const layers = [0, 1, 2, 3].map((order) => imageLayer({ order }));
  await show(page, {
    "wall.lwo": squares([{ surface: layers }], ["brick.tga"]),
    "brick.tga": tga(1, [RED]),
    "flat.lws": lws(sceneObject("wall.lwo"), sceneCamera("Flat", { at: [0, 0, -10] }, 0)),
  });
  await expect(page.locator(".stack .layer")).toHaveCount(4);
  const finding = page.getByRole("region", { name: "Findings" }).locator(".finding");
  await expect(finding).toContainText(/ZoomFactor needs a number above 0.*line \d+/);
  await expect(finding).toBeInViewport();
});
