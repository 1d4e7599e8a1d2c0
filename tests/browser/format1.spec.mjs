// Every field that the first release wrote into a link still arrives, and means what it meant.

import { unzipSync } from "fflate";
import { fragmentOf, readLink } from "./bundles.mjs";
import { storedFile } from "./disk.mjs";
import { button, chain, expect, linkOf, sceneImage, test, title } from "./kit.mjs";
import { levelsAt } from "./tracing.mjs";
import { squares, tga, valueLayer } from "./writers.mjs";

const ARCHIVE = storedFile("v1-files.zip");
const LIBRARY = "VIDEO/MAT/WARDEN.BMF";
const SKIN = "VIDEO/TEX/WARDEN.BSL";

const filled = (order, colour) => valueLayer({ order }, colour, 0);
const FILES = {
  ...unzipSync(ARCHIVE),
  "a/dot.tga": tga(1, [[9, 8, 7]]),
  "b/dot.tga": tga(1, [[1, 2, 3]]),
  "two.gim": "[vertices]\na=0,0,0\nb=4,0,3\n[level0]\nlinelist=hull a b\n[level1]\nlinelist=gun b a\n",
  "walls.lwo": squares([
    { z: -1, surface: [filled(0, [0, 0, 1])] },
    { surface: [filled(0, [0, 1, 0]), filled(1, [1, 0, 0])] },
  ]),
};

const FRONT = { yaw: 0, pitch: 0, distance: 5, target: [0, 0, 0] };
const WALLS = { path: "walls.lwo", part: "surface:square1" };

async function expectGreen(page) {
  const image = await sceneImage(page);
  const x = Math.floor(image.width * 0.55);
  const y = Math.floor(image.height * 0.45);
  expect(levelsAt(image, x, y)).toEqual([0, 255, 0]);
}

/** By name: the view, and what shows that it has arrived. A control that was put back left an empty word. */
const VIEWS = {
  "a slice through a ramp, zoomed, with its bytes": [
    {
      address: { path: SKIN, part: "slice:0" },
      look: { reading: "", channel: "", ramp: { path: LIBRARY, part: "ramp:desert" } },
      zoom: { scale: 8, x: 40, y: 30 },
      pixel: [45, 30],
      bytes: { file: SKIN, span: { start: 8, end: 12 } },
    },
    (page) => expect(page.locator(".trace")).toContainText(/45, 30 \(pinned\).*desert/),
  ],
  "a model's mention of a material, tiled on a cube": [
    {
      address: { path: "VIDEO/GEO/WARDEN.BGF", part: "reference:warden:body" },
      look: { shape: "cube", tiled: true },
      orbit: FRONT,
    },
    async (page) => {
      await expect(chain(page).last()).toHaveText("desert");
      await expect(button(page, "Cube")).toHaveAttribute("aria-pressed", "true");
    },
  ],
  "an object with a hidden layer and a muted one, traced": [
    {
      address: WALLS,
      look: { channel: "COLR", hiddenLayers: [0], muted: [129], backFaces: true },
      orbit: FRONT,
      spot: { at: [-0.5, -0.5, 0], polygon: 1 },
      wireframe: true,
    },
    async (page) => {
      await expectGreen(page);
      await expect(page.locator(".trace").first()).toContainText("Polygon1");
    },
  ],
  "a texture layer alone": [
    { address: WALLS, look: { hiddenLayers: [0], solo: 128 }, orbit: FRONT },
    expectGreen,
  ],
  "a gauge's second level": [
    { address: { path: "two.gim", part: "" }, look: { level: 1 } },
    (page) => expect(page.locator("main")).toContainText("gun"),
  ],
  "a comparison": [
    { address: { path: "a/dot.tga", part: "" }, other: { path: "b/dot.tga", part: "" } },
    (page) => expect(page.locator("main")).toContainText("b/dot.tga"),
  ],
  "the contact sheet": [{ sheet: true }, (page) => expect(page.locator(".tile").first()).toBeVisible()],
};

for (const [name, [view, expectArrived]] of Object.entries(VIEWS))
  test(`${name} opens whole`, async ({ site, stranger }) => {
    const page = await stranger(site.url + fragmentOf(view, FILES));
    await expectArrived(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
    expect(readLink(await linkOf(page)).view).toMatchObject(view);
  });

test("a link that is written by hand opens a part of a hosted zip", async ({ site, stranger }) => {
  site.routes.set("/some/files/content.zip", (response) => response.end(ARCHIVE));
  const page = await stranger(`${site.url}#url=../files/content.zip&open=${LIBRARY}&part=material:body`);
  await expect(title(page)).toHaveText("body");
  await expect(chain(page).last()).toHaveText("desert");
});
