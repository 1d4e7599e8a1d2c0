// The page outlasts lost workers and contexts, bad files and odd names.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { violationsOf } from "./accessibility.mjs";
import {
  button,
  colourCount,
  drawn,
  expect,
  exported,
  give,
  killWorker,
  openFile,
  openSample,
  painterOf,
  positionOf,
  row,
  sceneImage,
  step,
  test,
  tile,
  title,
} from "./kit.mjs";
import { redrawnBy } from "./tracing.mjs";
import { colourTable, respelled } from "./writers.mjs";

const HUD = () => readFileSync(sample("GAUGE/ADPAL.PCC"));

test("a killed worker is replaced, with the files and the selection intact", async ({ page }) => {
  await openSample(page);
  await openFile(page, "beacon.lwo");
  await drawn(page);
  await page.goBack();
  await expect(step(page, "Result")).toBeVisible();
  await killWorker(page);
  await page.mouse.move(...(await positionOf(page, 3, 4)));
  await expect(page.locator(".trace h2")).toContainText("3, 4");
  await expect(title(page)).toHaveText("warden:body");
  await button(page, "Overview").click();
  await expect(title(page)).toContainText("10 of 12 materials resolve");
});

test("a lost WebGL context comes back with the same picture", async ({ page }) => {
  await openSample(page);
  const before = await sceneImage(page);
  const painter = painterOf(page);
  await painter.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { clear } = prototype;
    prototype.clear = function (mask) {
      globalThis.extension = this.getExtension("WEBGL_lose_context");
      clear.call(this, mask);
    };
  });
  for (const name of ["Sphere", "Cube"]) await redrawnBy(page, () => button(page, name).click());
  const extension = await painter.evaluateHandle(() => globalThis.extension);
  await extension.evaluate((context) => context.loseContext());
  await expect(page.getByRole("alert")).toContainText("graphics context was lost");
  await extension.evaluate((context) => context.restoreContext());
  await expect.poll(async () => (await sceneImage(page)).data.equals(before.data)).toBe(true);
});

test("without WebGL2, all but the 3D view works", async ({ site, stranger }) => {
  const withoutWebGl = async (route) => {
    const response = await route.fetch();
    const body = `OffscreenCanvas.prototype.getContext = () => null;${await response.text()}`;
    await route.fulfill({ response, body });
  };
  const page = await stranger(site.url, (page) => page.context().route("**/painter.js", withoutWebGl));
  await openSample(page);
  await expect(page.getByRole("alert")).toContainText("needs WebGL2");
  await expect(step(page, "Result")).toBeVisible();
  await openFile(page, "beacon.lwo");
  await expect(page.locator(".stack .layer")).toHaveCount(3);
});

test("without wasm SIMD, the page says what it needs", async ({ site, stranger }) => {
  const page = await stranger(site.url, (page) =>
    page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false })),
  );
  await expect(page.getByRole("main")).toContainText("It needs WebAssembly with SIMD");
});

test("damaged and encrypted zips are named, and the rest loads", async ({ page }) => {
  const zip = Buffer.from(
    zipSync({ "LOCKED.PCC": HUD(), "ROTTEN.PCC": HUD(), "SOUND.PCC": HUD() }, { level: 0 }),
  );
  // Bit 0 of the flags, in the member's own header and in the directory's, marks it as encrypted.
  zip[6] |= 1;
  zip[zip.indexOf("PK\x01\x02") + 8] |= 1;
  zip[zip.indexOf("ROTTEN.PCC") + 500] ^= 1;
  await give(page, { "mixed.zip": zip, "cut.zip": zip.subarray(0, 900) });
  for (const [name, cause] of Object.entries({
    "LOCKED.PCC": "is encrypted",
    "ROTTEN.PCC": "its data in the zip is damaged",
    "cut.zip": "the zip is damaged or cut short",
  })) {
    await openFile(page, name);
    await expect(page.locator(".finding")).toContainText(cause);
  }
  await openFile(page, "SOUND.PCC");
  await expect(page.locator("canvas.pixels")).toBeVisible();
});

test("a file that has gone from disk is named, and the rest stays", async ({ page }, info) => {
  const [gone, kept] = ["GONE.PCC", "KEPT.PCC"].map((name) => info.outputPath(name));
  for (const path of [gone, kept]) writeFileSync(path, HUD());
  await drop(page, gone, kept);
  await expect(title(page)).toContainText("2 files");
  rmSync(gone);
  await openFile(page, "GONE.PCC");
  await expect(page.getByRole("alert")).toContainText("GONE.PCC has changed on disk or been moved");
  await openFile(page, "KEPT.PCC");
  await expect(page.locator("canvas.pixels")).toBeVisible();
});

test("markup, control characters, formulas and ../ in names stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const library = respelled(readFileSync(sample("VIDEO/MAT/WARDEN.BMF")), "scorch\0", "=1+2+3\0");
  await give(page, {
    "odd.zip": zipSync({
      [`${markup}.PCC`]: HUD(),
      "../../UP.PCC": HUD(),
      "BELL\x07\u202E.PCC": HUD(),
      "LIB.BMF": library,
    }),
  });
  await row(page, markup).click();
  await expect(title(page)).toHaveText(`${markup}.PCC`);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(row(page, "BELL").locator(".name")).toHaveText("BELL\uFFFD\uFFFD.PCC");
  expect((await exported(page, "Picture as PNG")).name).toBe("_img src=x onerror=alert(1)_.PCC.png");
  expect((await exported(page, "Missing maps as CSV")).bytes.toString()).toContain(`"'=1+2+3"`);
  const paths = Object.keys(unzipSync((await exported(page, "All pictures as a zip")).bytes));
  expect(paths.sort()).toEqual(["BELL__.PCC.png", "_/_/UP.PCC.png", "_img src=x onerror=alert(1)_.PCC.png"]);
});

test("two files of one name are both kept, and the same file is not opened twice", async ({ page }) => {
  for (const colour of ["red", "blue"]) {
    await give(page, { "A.GAT": colourTable(colour) });
    await expect(tile(page, colour)).toBeVisible();
  }
  await expect(page.locator(".finding")).toContainText("both are kept");
  await give(page, { "A.GAT": colourTable("red") });
  await expect(tile(page, "red")).toBeVisible();
  await expect(row(page, "A.GAT")).toHaveCount(2);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const audit = async (view, ready) => {
      await expect(page.locator(ready).first()).toBeVisible();
      expect.soft(await violationsOf(page), view).toEqual([]);
    };
    await audit("welcome", ".welcome");
    await openSample(page);
    await audit("material", ".trace mark");
    await button(page, "Share").click();
    await audit("share", ".verdict-line");
    await page.keyboard.press("Escape");
    await button(page, "Overview").click();
    await audit("overview", ".cause");
    await button(page, "Contact sheet").click();
    await audit("contact sheet", ".tile");
    for (const [name, ready] of Object.entries({
      "WARDEN.BGF": ".card.missing",
      "WARDEN.GIM": ".gauge",
      "ADPAL.PCC": ".palette",
      "beacon.lwo": ".layer",
      "WARDEN.BSL": ".slices",
    })) {
      await openFile(page, name);
      await audit(name, ready);
    }
    await button(page, "Bytes").click();
    await audit("bytes", ".digits");
  });
}

test("a phone's width holds the page without sideways scrolling", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await openSample(page);
  expect(colourCount(await sceneImage(page))).toBeGreaterThan(12);
  await button(page, "List").click();
  await openFile(page, "WARDEN.GIM");
  await expect(page.locator(".gauge")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
