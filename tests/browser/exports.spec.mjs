// The Export dialog, and the names of what it saves.

import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { readTree } from "../../scripts/sample.mjs";
import { sample, texeltrace } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import {
  button,
  colourCount,
  expect,
  exported,
  give,
  openFile,
  openSample,
  openSampleModel,
  sceneImage,
  searchBox,
  test,
  tile,
  title,
  watchDownloads,
} from "./kit.mjs";
import { colourTable } from "./writers.mjs";

const nameOfExport = async (page, what) => (await exported(page, what)).name;
const menu = (page, name) => page.getByRole("combobox", { name });

test.describe("an export's name says", () => {
  test("its ramp", async ({ page }) => {
    await openSampleModel(page);
    await openFile(page, "WARDEN.BSL");
    await tile(page, "slice 0").click();
    await expect(title(page)).toHaveText("slice 0");
    expect(await nameOfExport(page, "Picture as PNG")).toBe("WARDEN.BSL.slice 0.png");
    await menu(page, "Ramp").selectOption({ label: "arctic (WARDEN.BMF)" });
    expect(await nameOfExport(page, "Picture as PNG")).toBe("WARDEN.BSL.slice 0.WARDEN-arctic.png");
  });

  test("a gauge's level and palette", async ({ page }) => {
    await openSampleModel(page);
    await give(page, { "NIGHT.PCC": readFileSync(sample("GAUGE/ADPAL.PCC")) });
    await expect(title(page)).toHaveText("NIGHT.PCC");
    await openFile(page, "WARDEN.GIM");
    expect(await nameOfExport(page, "Gauge as SVG")).toBe("WARDEN.GIM.ADPAL.svg");
    await button(page, "level1").click();
    await menu(page, "Palette").selectOption("NIGHT.PCC");
    await expect(page.locator(".card[title='From NIGHT.PCC.']").first()).toBeAttached();
    expect(await nameOfExport(page, "Picture as PNG")).toBe("WARDEN.GIM.level-1.NIGHT.png");
  });

  test("a model's level and guesses", async ({ page }) => {
    await drop(page, sample("VIDEO/GEO/WARDEN.BGF"));
    await menu(page, "Level").selectOption("2");
    await button(page, "Flip v").click();
    expect(await nameOfExport(page, "Model as glTF")).toBe("WARDEN.BGF.level-2.flip-v.glb");
  });
});

test("with no picture or model, no zip is saved", async ({ page }) => {
  const downloads = watchDownloads(page);
  await give(page, { "A.GAT": colourTable("red") });
  for (const [offer, noun] of [
    ["All pictures as a zip", "picture"],
    ["All models as glTF, in a zip", "model"],
  ]) {
    await button(page, "Export").click();
    await button(page, offer).click();
    await expect(page.getByText(`There is no ${noun} to export.`)).toBeVisible();
  }
  await exported(page, "Report as JSON");
  expect(downloads).toEqual(["report.json"]);
});

test("at 390 px, each offer fits its button, and a click outside closes the dialog", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await give(page, { "A.GAT": colourTable("red") });
  await button(page, "Export").click();
  const offers = page.locator(".offers button");
  await expect(offers).toContainText(["All models as glTF, in a zip"]);
  const excesses = await offers.evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
  expect(Math.max(...excesses)).toBe(0);

  await page.mouse.click(3, 400);
  await expect(page.locator("dialog")).toHaveCount(0);
  expect((await searchBox(page).boundingBox()).width).toBeGreaterThan(150);
});

test("exports hold the same bytes as the command line's", async ({ page }, info) => {
  await openSample(page);
  const pixelsOf = (bytes) => PNG.sync.read(Buffer.from(bytes)).data;
  const written = (name, ...args) => {
    texeltrace("export", ...args, "--out", info.outputPath(name));
    return info.outputPath(name);
  };
  const material = readFileSync(written("body.png", sample(), "--material", "warden:body"));
  expect(pixelsOf((await exported(page, "Picture as PNG")).bytes)).toEqual(pixelsOf(material));
  await sceneImage(page);
  expect(colourCount(PNG.sync.read((await exported(page, "3D view as PNG")).bytes))).toBeGreaterThan(12);

  // This covers the RGBA4444 slice, whose pixels a canvas would change.
  const zipped = unzipSync((await exported(page, "All pictures as a zip")).bytes);
  const tree = readTree(written("all", sample()));
  expect(Object.keys(zipped).sort()).toEqual(tree.map(([path]) => path));
  for (const [path, bytes] of tree) expect(pixelsOf(zipped[path]).equals(pixelsOf(bytes)), path).toBe(true);

  await openFile(page, "WARDEN.GIM");
  const gauge = readFileSync(
    written("gauge.svg", ...["WARDEN.GIM", "GAUGE.GAT", "ADPAL.PCC"].map((name) => sample(`GAUGE/${name}`))),
    "utf8",
  );
  expect((await exported(page, "Gauge as SVG")).bytes.toString()).toBe(gauge);
  expect(JSON.parse((await exported(page, "Structure as JSON")).bytes)).toEqual(
    JSON.parse(texeltrace("inspect", sample("GAUGE/WARDEN.GIM"), "--fields", "--json")),
  );
  expect((await exported(page, "Findings as CSV")).bytes.toString()).toBe(
    texeltrace("check", sample(), "--csv", "findings"),
  );
});
