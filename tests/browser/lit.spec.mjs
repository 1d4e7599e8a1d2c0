// What the GPU really draws, against colours that are worked out here from the lighting formulas.

import { readFileSync } from "node:fs";
import { cases, sample } from "../support/inputs.mjs";
import { expect, give, goTo, resizeScene, sceneImage, test, title } from "./kit.mjs";
import {
  add,
  cameraOf,
  grey,
  hitSphere,
  hitSquare,
  lightAt,
  mix,
  multiply,
  rayThrough,
  saturate,
  scale,
  texelAt,
} from "./optics.mjs";
import { gapBetween, levelsAt, openMenu } from "./tracing.mjs";
import {
  BLEND,
  bsl,
  glowing,
  gradientLayer,
  imageLayer,
  squares,
  tga,
  value,
  valueLayer,
} from "./writers.mjs";

const ORBIT = { yaw: 0.35, pitch: -0.2, distance: 6.5, target: [0, 0, 0] };
const CAMERA = cameraOf(ORBIT);
const AMBIENT = 0.3;
/** In levels of 255. */
const TOLERANCE = 2;

const FRONT = { normal: [0, 0, -1], right: [1, 0, 0], up: [0, 1, 0] };
const RIGHT = { normal: [1, 0, 0], right: [0, 0, 1], up: [0, 1, 0] };
const BOTTOM = { normal: [0, -1, 0], right: [1, 0, 0], up: [0, 0, -1] };

const hitFace = (ray, face, depth) => hitSquare(CAMERA.eye, ray, { ...face, depth });
const SHAPES = {
  plane: (ray) => hitFace(ray, FRONT, 0),
  cube: (ray) => hitFace(ray, FRONT, 1) ?? hitFace(ray, RIGHT, 1) ?? hitFace(ray, BOTTOM, 1),
  sphere: (ray) => hitSphere(CAMERA.eye, ray),
};

const colourAt = (image, x, y) => scale(levelsAt(image, x, y), 1 / 255);

/** The greatest error over a grid of pixels. `expected` gives a ray's colour, or nothing to skip it. */
function compare(image, expected) {
  const background = colourAt(image, 0, 0);
  const result = { compared: 0, error: 0 };
  for (let y = 0; y < image.height; y += 5) {
    for (let x = 0; x < image.width; x += 5) {
      const colour = expected(rayThrough(CAMERA, image, x, y), background);
      if (!colour) continue;
      const wanted = scale(saturate(colour), 255);
      const drawn = levelsAt(image, x, y);
      const error = gapBetween(drawn, wanted);
      result.compared++;
      if (error > result.error) Object.assign(result, { error, x, y, drawn, wanted });
    }
  }
  return result;
}

async function expectPixels(page, expected) {
  await expect(async () => {
    const result = compare(await sceneImage(page), expected);
    expect(result.compared).toBeGreaterThan(200);
    expect(result.error, JSON.stringify(result)).toBeLessThanOrEqual(TOLERANCE);
  }).toPass({ timeout: 20_000 });
}

test.use({ viewport: { width: 1400, height: 640 } });

test.describe("a Division material", () => {
  const WORDS = [0x12345600, 0xfedcba00, 0x79e3c800, 0xc41f2d00];
  /** What the sample's library says of each. All have an AMBIENT of 0.35. */
  const MATERIALS = {
    armour: { specular: 0.4, exponent: 16 },
    crest: { emissive: [0.1, 0.05, 0] },
    canopy: { specular: 1, exponent: 64, opacity: 0.85 },
  };

  function lit(hit, colour, ambient, { specular = 0, exponent = 1, emissive = grey(0) } = {}) {
    const { facing, highlight } = lightAt(CAMERA, hit, exponent);
    const diffuse = scale(colour, facing * (1 - AMBIENT / 2));
    return [emissive, scale(ambient, AMBIENT), diffuse, grey(specular * highlight)].reduce(add);
  }

  const litTexel = (hit, colour, material) => lit(hit, colour, scale(colour, 0.35), material);

  async function show(page, name, look) {
    await give(page, {
      "WARDEN.BMF": readFileSync(sample("VIDEO/MAT/WARDEN.BMF")),
      "WARDEN.BSL": bsl(2, WORDS),
    });
    await expect(title(page)).toHaveText("WARDEN.BMF");
    await goTo(page, { address: { path: "WARDEN.BMF", part: `material:${name}` }, look, orbit: ORBIT });
    await expect(title(page)).toHaveText(name);
  }

  /** The four texels as the material colours them, from the flat picture, which no shader touches. */
  async function texelsOf(page) {
    const read = (canvas) => [...canvas.getContext("2d").getImageData(0, 0, 2, 2).data];
    const data = Uint8Array.from(await page.locator("canvas.pixels").evaluate(read));
    const texels = [0, 1, 2, 3].map((at) => colourAt({ width: 4, data }, at, 0));
    expect(new Set(texels.map(String)).size).toBe(4);
    return texels;
  }

  for (const [shape, hitShape] of Object.entries(SHAPES)) {
    test(`is textured, lit and highlighted on a ${shape}`, async ({ page }) => {
      await show(page, "armour", { shape });
      const texels = await texelsOf(page);
      await expectPixels(page, (ray) => {
        const hit = hitShape(ray);
        const colour = hit && texels[texelAt(hit.u, hit.v)];
        return colour && litTexel(hit, colour, MATERIALS.armour);
      });
    });
  }

  test("without a texture has its DIFFUSE and AMBIENT", async ({ page }) => {
    await show(page, "joint", { shape: "sphere" });
    await expectPixels(page, (ray) => {
      const hit = SHAPES.sphere(ray);
      return hit && lit(hit, [0.25, 0.25, 0.35], grey(0.35));
    });
  });

  const WRAPS = {
    armour: ["repeats", (along) => along],
    crest: ["clamps and glows", (along) => Math.max(0.25, Math.min(0.75, along))],
  };
  for (const [name, [behaviour, wrap]] of Object.entries(WRAPS)) {
    test(`${behaviour} beyond one copy of its texture`, async ({ page }) => {
      await show(page, name, { shape: "plane", tiled: true });
      const texels = await texelsOf(page);
      await expectPixels(page, (ray) => {
        const hit = SHAPES.plane(ray);
        const colour = hit && texels[texelAt(wrap(3 * hit.u - 1), wrap(3 * hit.v - 1))];
        return colour && litTexel(hit, colour, MATERIALS[name]);
      });
    });
  }

  test("lets the background through by its OPACITY", async ({ page }) => {
    await show(page, "canopy", { shape: "plane" });
    const texels = await texelsOf(page);
    await expectPixels(page, (ray, background) => {
      const hit = SHAPES.plane(ray);
      const colour = hit && texels[texelAt(hit.u, hit.v)];
      if (!colour) return undefined;
      return mix(background, saturate(litTexel(hit, colour, MATERIALS.canopy)), MATERIALS.canopy.opacity);
    });
  });
});

test.describe("a LightWave surface", () => {
  const TEXELS = [
    [220, 40, 30],
    [30, 200, 60],
    [40, 70, 230],
    [240, 220, 90],
  ];
  const COLOUR = [0.2, 0.5, 0.7];
  const TINTS = { inner: [1, 0.9, 0.3], outer: [0.4, 0.6, 1] };
  const SPOT = [0.1, 0.3, 0.5];

  const PLAIN = [
    value("COLR", ...COLOUR),
    value("DIFF", 0.8),
    value("LUMI", 0.1),
    value("SPEC", 0.5),
    value("GLOS", 0.2),
  ];
  const IMAGE = imageLayer({ order: 0, opacity: 0.75 });
  const GRADIENT = gradientLayer({ order: 1, blend: BLEND.multiply }, "X Distance to Object", [
    [0, ...TINTS.inner, 1],
    [1, ...TINTS.outer, 1],
  ]);
  const PROCEDURAL = valueLayer({ order: 2, blend: BLEND.additive, opacity: 0.6 }, SPOT, 0.9);
  const LAYERED = [PLAIN, IMAGE, GRADIENT, PROCEDURAL];

  const texelOf = ({ u, v }) => scale(TEXELS[texelAt(u, v)], 1 / 255);
  const tintOf = ({ point }) => mix(TINTS.inner, TINTS.outer, Math.abs(point[0]));
  const spotOf = ({ point }) => 0.6 * Math.max(0, 1 - 0.9 * Math.hypot(...point));

  const withImage = (hit, beneath) => mix(beneath, texelOf(hit), 0.75);
  const withGradient = (hit, beneath) => multiply(beneath, tintOf(hit));
  const withProcedural = (hit, beneath) => add(beneath, scale(SPOT, spotOf(hit)));
  const withAll = (hit) => withProcedural(hit, withGradient(hit, withImage(hit, COLOUR)));

  function lit(hit, colour, diffuse = 0.8) {
    const { facing, highlight } = lightAt(CAMERA, hit, 2 ** (10 * 0.2 + 2));
    const light = AMBIENT + (1 - AMBIENT) * facing;
    return add(scale(colour, 0.1 + diffuse * light), grey(0.5 * highlight));
  }

  /** Transparency leaves the highlight as it is. */
  const seenThrough = (hit, behind, share) => mix(lit(hit, COLOUR), add(behind, lit(hit, grey(0))), share);

  async function show(page, list) {
    await give(page, { "square.lwo": squares(list, ["four.tga"]), "four.tga": tga(2, TEXELS) });
    await expect(title(page)).toHaveText("square.lwo");
    await goTo(page, { address: { path: "square.lwo", part: "" }, orbit: ORBIT });
  }

  const expectSquare = (page, colourOf) =>
    expectPixels(page, (ray, background) => {
      const hit = SHAPES.plane(ray);
      return hit && texelAt(hit.u, hit.v) !== undefined && colourOf(hit, background);
    });

  const KINDS = {
    "no layer": [[], (_, beneath) => beneath],
    "an image": [IMAGE, withImage],
    "a gradient": [GRADIENT, withGradient],
    "a procedural": [PROCEDURAL, withProcedural],
  };
  for (const [kind, [layer, apply]] of Object.entries(KINDS)) {
    test(`with ${kind} is lit by its DIFF, LUMI, SPEC and GLOS`, async ({ page }) => {
      await show(page, [{ surface: [PLAIN, layer] }]);
      await expectSquare(page, (hit) => lit(hit, apply(hit, COLOUR)));
    });
  }

  test("stacks its layers, and can hide one, solo one, or show a channel unlit", async ({ page }) => {
    await show(page, [{ surface: LAYERED }]);
    await expectSquare(page, (hit) => lit(hit, withAll(hit)));

    await page.getByLabel("View Colour alone").click();
    await expectSquare(page, withAll);
    await page.getByLabel("View Colour alone").click();

    await page.getByLabel(/^Hide Image/).click();
    await expectSquare(page, (hit) => lit(hit, withProcedural(hit, withGradient(hit, COLOUR))));

    await page.getByLabel(/^Solo Gradient/).click();
    await expectSquare(page, tintOf);
  });

  test("takes a scalar channel from a layer, and shows it alone in grey", async ({ page }) => {
    const fading = gradientLayer({ order: 0, channel: "DIFF" }, "Y Distance to Object", [
      [0, 1, 1, 1, 1],
      [1, 0.2, 0.2, 0.2, 1],
    ]);
    const diffuseOf = ({ point }) => 1 - 0.8 * Math.abs(point[1]);
    await show(page, [{ surface: [PLAIN, fading] }]);
    await expectSquare(page, (hit) => lit(hit, COLOUR, diffuseOf(hit)));
    await page.getByLabel(/^Show/).first().selectOption("DIFF");
    await expectSquare(page, (hit) => grey(diffuseOf(hit)));
  });

  test("with a layer on TRAN lets the background through", async ({ page }) => {
    const clearing = gradientLayer({ order: 0, channel: "TRAN" }, "X Distance to Object", [
      [0, 0, 0, 0, 1],
      [1, 1, 1, 1, 1],
    ]);
    await show(page, [{ surface: [PLAIN, clearing] }]);
    await expectSquare(page, (hit, background) => seenThrough(hit, background, Math.abs(hit.point[0])));
  });

  test("that is transparent is blended over a later one, until its layer is hidden", async ({ page }) => {
    await show(page, [{ surface: [PLAIN, value("TRAN", 0.4)] }, { z: 0.3, surface: [PLAIN, GRADIENT] }]);
    const expectOverlap = (colourOf) =>
      expectPixels(page, (ray) => {
        const near = SHAPES.plane(ray);
        const far = hitFace(ray, FRONT, -0.3);
        return near && far && colourOf(near, lit(far, withGradient(far, COLOUR)));
      });
    await expectOverlap((near, behind) => seenThrough(near, behind, 0.4));
    await openMenu(page, "Layers");
    await page.locator(".menu input").first().uncheck();
    await expectOverlap((_, behind) => behind);
  });

  /** `colourOf` is given the hit on each square, from the nearest, and the background. */
  async function expectLayers(page, list, colourOf) {
    await show(page, list);
    await expectPixels(page, (ray, background) => {
      const hits = list.map(({ z = 0 }) => hitFace(ray, FRONT, -z));
      return hits.every(Boolean) && colourOf(hits, background);
    });
  }

  test("that is additive adds its light and hides nothing", async ({ page }) => {
    const flame = [0.4, 0.1, 0];
    const list = [{ surface: [glowing(flame), value("ADTR", 1)] }, { z: 0.3, surface: PLAIN }];
    await expectLayers(page, list, ([, far]) => add(flame, lit(far, COLOUR)));
  });

  test("that is a colour filter passes its own share of red, green and blue", async ({ page }) => {
    const filter = (colour) => [glowing(colour), value("TRAN", 0.75), value("CLRF", 1)];
    const through = (colour, behind) => add(scale(colour, 0.25), multiply(scale(colour, 0.75), behind));
    const list = [
      { z: 0.1, surface: filter(TINTS.outer) },
      { z: 0, surface: filter(TINTS.inner) },
      { z: 0.3, surface: PLAIN },
    ];
    await expectLayers(page, list, ([, , far]) =>
      through(TINTS.inner, through(TINTS.outer, lit(far, COLOUR))),
    );
  });

  test("hides a later see-through one wherever its own TRAN is 0", async ({ page }) => {
    const solid = gradientLayer({ order: 0, channel: "TRAN" }, "Slope", [[0, 0, 0, 0, 1]]);
    const list = [{ surface: [PLAIN, solid] }, { z: 0.3, surface: [glowing(SPOT), value("TRAN", 0.5)] }];
    await expectLayers(page, list, ([near]) => lit(near, COLOUR));
  });

  // Our noise and bumps have no published formula, so these are pinned from the picture, not worked out.
  const PINNED_AT = [
    [-30, -25],
    [28, -12],
    [-6, 34],
  ];
  const PINNED = {
    "procedural-fractal-noise": [55, 77, 109, 109, 99, 87, 42, 52, 69],
    "procedural-turbulence": [135, 105, 64, 99, 96, 93, 79, 66, 47],
    "procedural-crumple": [164, 116, 47, 153, 115, 62, 112, 77, 28],
    "gradient-bump": [33, 115, 127, 133, 169, 68, 19, 90, 61],
  };
  for (const [name, pinned] of Object.entries(PINNED)) {
    test(`${name} keeps its look on a ball`, async ({ page }) => {
      const path = `${name}.lwo`;
      await give(page, {
        [path]: readFileSync(cases(`layers/${path}`)),
        "swatch.tga": readFileSync(cases("layers/swatch.tga")),
      });
      await expect(title(page)).toHaveText(path);
      await goTo(page, { address: { path, part: "" }, orbit: ORBIT });
      await resizeScene(page, 200);
      const image = await sceneImage(page);
      const drawn = PINNED_AT.map(([x, y]) => levelsAt(image, 100 + x, 100 + y));
      expect(gapBetween(drawn.flat(), pinned), JSON.stringify(drawn)).toBeLessThanOrEqual(TOLERANCE);
    });
  }
});
