// No control, mark or notice outlives what it is about.

import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { writeFolder } from "./disk.mjs";
import {
  button,
  drawn,
  expect,
  exported,
  give,
  linkOf,
  numbered,
  openFile,
  openSample,
  openSampleModel,
  row,
  step,
  test,
  tile,
  title,
} from "./kit.mjs";
import { openMenu, pictureOf, pointTrace, redrawnBy } from "./tracing.mjs";
import { colourTable, squares, tga, valueLayer } from "./writers.mjs";

const LIBRARY = readFileSync(sample("VIDEO/MAT/WARDEN.BMF"));
const SKIN = readFileSync(sample("VIDEO/TEX/WARDEN.BSL"));

const rampMenu = (page) => page.getByRole("combobox", { name: "Ramp" });

test("the ramp menu has each ramp once, however many libraries repeat it", async ({ page }) => {
  await give(page, { "A.BMF": LIBRARY, "SKIN.BSL": SKIN });
  await openFile(page, "SKIN.BSL");
  await expect(rampMenu(page)).toContainText("arctic (A.BMF)");
  const ramps = await rampMenu(page).locator("option").allTextContents();

  // A ramp's first stop follows its name, and RAMP_DATA's tag and length.
  const recoloured = Buffer.from(LIBRARY);
  recoloured.writeFloatLE(0.125, recoloured.indexOf("arctic") + "arctic\0".length + 3);
  const twins = numbered(300, (at) => [`TWIN${at}.BMF`, LIBRARY]);
  await give(page, { "more.zip": zipSync({ ...Object.fromEntries(twins), "OTHER.BMF": recoloured }) });
  await expect(rampMenu(page)).toContainText("arctic (OTHER.BMF)");
  await expect(rampMenu(page).locator("option")).toHaveCount(ramps.length + 1);
});

test("a ramp leaves the menu and the picture with its library, and comes back on Undo", async ({ page }) => {
  await give(page, { "A.BMF": LIBRARY, "SKIN.BSL": SKIN });
  await openFile(page, "SKIN.BSL");
  await tile(page, "slice 0").click();
  await expect(title(page)).toHaveText("slice 0");
  await rampMenu(page).selectOption({ label: "arctic (A.BMF)" });
  await page.locator("canvas.pixels").click();
  await expect(page.locator(".trace")).toContainText("arctic");
  await give(page, { "B.BMF": LIBRARY });
  await expect(title(page)).toHaveText("B.BMF");
  await openFile(page, "A.BMF");
  await button(page, "Remove file").click();
  await expect(button(page, "Undo")).toBeVisible();
  for (const _ of ["overview", "A.BMF", "B.BMF"]) await page.goBack();

  await expect(title(page)).toHaveText("slice 0");
  await expect(rampMenu(page)).toContainText("arctic (B.BMF)");
  await expect(rampMenu(page)).not.toContainText("A.BMF");
  await expect(rampMenu(page).locator("option:checked")).toHaveText("None: grey");
  await button(page, "Undo").click();
  await expect(page.locator(".trace")).toContainText("arctic");
});

test("the ring around a traced point goes with its layer, and is in no export", async ({ page }) => {
  await give(page, { "two.lwo": squares([{ surface: [] }, { z: 1, surface: [] }]) });
  await expect(title(page)).toHaveText("two.lwo");
  await drawn(page);
  const unmarked = await exported(page, "3D view as PNG");
  await page.locator(".solid").press("Enter");
  await expect(page.locator(".marker")).toBeVisible();
  await drawn(page);
  expect((await exported(page, "3D view as PNG")).bytes.equals(unmarked.bytes)).toBe(true);

  await openMenu(page, "Layers");
  await page.getByRole("checkbox", { name: "square0" }).uncheck();
  await expect(pointTrace(page)).toContainText("The point is hidden");
  await expect(page.locator(".marker")).toHaveCount(0);
  await page.getByRole("checkbox", { name: "square0" }).check();
  await expect(page.locator(".marker")).toBeVisible();
});

test("asking for the sender's other files ends when they are dropped", async ({ page, stranger }) => {
  await openSample(page);
  const result = await step(page, "Result").textContent();
  const recipient = await stranger(await linkOf(page, "They have the files"));
  const alert = recipient.getByRole("alert");
  await expect(recipient.locator(".asking")).toBeVisible();
  const supply = (path) => recipient.locator("#open-files").setInputFiles(sample(path));
  await supply("VIDEO/GEO/WARDEN.BGF");
  await expect(alert).toContainText("The sender also had WARDEN.BMF, WARDEN.BSL. Drop that too");
  await supply("VIDEO/TEX/WARDEN.BSL");
  await expect(alert).toContainText("The sender also had WARDEN.BMF. Drop that too");
  await supply("VIDEO/BUILD/WARDEN.BMF");
  await expect(alert).toContainText("Your copy differs");
  await supply("VIDEO/MAT/WARDEN.BMF");
  await expect(alert).toHaveCount(0);
  await expect(step(recipient, "Result")).toHaveText(result);
});

test("it also ends when the link's files are closed", async ({ page, stranger }) => {
  await openSample(page);
  const recipient = await stranger(await linkOf(page, "They have the files"));
  await expect(recipient.locator(".asking")).toBeVisible();
  await drop(recipient, sample("VIDEO/GEO/WARDEN.BGF"));
  await expect(recipient.getByRole("alert")).toContainText("Drop that too");
  await button(recipient, "Close all").click();
  await expect(recipient.getByRole("alert")).toHaveCount(0);
});

test.describe("a texture layer", () => {
  const hide = (page) => page.locator(".layer").getByRole("button", { name: /^Hide/ });
  const solo = (page) => page.locator(".layer").getByRole("button", { name: /^Solo/ });

  test.beforeEach(async ({ page }) => {
    const red = valueLayer({ order: 0 }, [1, 0, 0], 0.5);
    await give(page, { "two.lwo": squares([{ surface: red }, { z: 1, surface: [] }]) });
    await expect(title(page)).toHaveText("two.lwo");
  });

  test("is hidden or solo, whichever was asked for last", async ({ page }) => {
    await redrawnBy(page, () => hide(page).click());
    const hidden = await pictureOf(page);
    await redrawnBy(page, () => solo(page).click());
    await expect(hide(page)).toHaveAttribute("aria-pressed", "false");
    await redrawnBy(page, () => hide(page).click());
    await expect(solo(page)).toHaveAttribute("aria-pressed", "false");
    expect(await pictureOf(page)).toBe(hidden);
  });

  for (const [control, sign] of [
    [solo, "A texture layer is solo ✕"],
    [hide, "1 texture layer hidden ✕"],
  ]) {
    test(`says “${sign}” while another surface is selected`, async ({ page }) => {
      const whole = await pictureOf(page);
      await redrawnBy(page, () => control(page).click());
      await page.locator(".stack select").selectOption({ label: "square1" });
      await expect(control(page)).toHaveCount(0);
      await redrawnBy(page, () => button(page, sign).click());
      expect(await pictureOf(page)).toBe(whole);
    });
  }
});

test("a palette that has no colours is named as the cause of stand-ins", async ({ page }) => {
  const header = Buffer.alloc(128);
  header.set([10, 5, 1, 8]);
  header.set([3, 2], 65);
  await drop(page, sample("GAUGE"));
  await openFile(page, "WARDEN.GIM");
  await give(page, { "TRUE.PCC": Buffer.concat([header, Buffer.alloc(6)]) });
  await expect(row(page, "TRUE.PCC")).toBeVisible();
  await openFile(page, "WARDEN.GIM");
  await page.getByRole("combobox", { name: "Palette" }).selectOption("TRUE.PCC");
  await expect(page.locator(".card[title^='TRUE.PCC has no colour of its own']").first()).toBeVisible();
  await expect(page.locator(".card[title*='chosen']")).toHaveCount(0);
});

test("a file that is rewritten with its old time is named, and replaced when it is dropped", async ({
  page,
}, info) => {
  const folder = writeFolder(info.outputPath("pod"), { "B.GAT": "[colors]\n" });
  const path = join(folder, "A.GAT");
  const write = (text) => {
    writeFileSync(path, text);
    utimesSync(path, 1e9, 1e9);
  };
  write("[colors]\nred=1\n;tn=2\n");
  await drop(page, folder);
  // A short link makes the worker remember the old content's digest.
  await linkOf(page, "They have the files");
  await page.keyboard.press("Escape");
  write("[colors]\nred=1\ntan=2\n");
  await openFile(page, "A.GAT");
  await expect(page.getByRole("alert")).toContainText("A.GAT has changed on disk");

  await drop(page, path);
  await expect(tile(page, "tan")).toBeVisible();
  await expect(row(page, "A.GAT")).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a folder whose file went to copy 2 does not make a copy 3", async ({ page }, info) => {
  const folder = (name, colour) =>
    writeFolder(info.outputPath(name, "pod"), {
      "x/A.GAT": colourTable(colour),
      "B.GAT": "[colors]\n",
    });
  await drop(page, folder("one", "red"));
  await expect(row(page, "B.GAT")).toBeVisible();
  await drop(page, folder("two", "tan"));
  await expect(row(page, "copy 2")).toBeVisible();
  await drop(page, folder("three", "tan"));
  await expect(page.getByText("That is already open.")).toBeVisible();
  await expect(row(page, "copy 3")).toHaveCount(0);
});

test("a material without a texture has no note on its UVs", async ({ page }) => {
  await openSampleModel(page);
  await page.locator(".stack select").selectOption({ label: "warden:joint" });
  await expect(title(page)).toHaveText("warden:joint");
  await expect(page.locator(".stack")).not.toContainText("no UVs");
});

test("a click on the last picture pins nothing in the one that is being decoded", async ({ page }) => {
  await give(page, { "a.tga": tga(1, [[1, 0, 0]]), "b.tga": tga(1, [[2, 0, 0]]) });
  await openFile(page, "a.tga");
  await page.locator("canvas.pixels").waitFor();
  const pictures = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held = Promise.withResolvers();
    Worker.prototype.postMessage = async function (call, ...rest) {
      if (call.argumentList[0]?.value === "picture") await held.promise;
      postMessage.call(this, call, ...rest);
    };
    return held;
  });
  await openFile(page, "b.tga");
  await page.locator(".flat").click();
  await pictures.evaluate(({ resolve }) => resolve());
  await expect(page.locator(".trace")).toContainText("0, 0");
  await expect(page.locator(".trace")).not.toContainText("(pinned)");
  await expect(async () => {
    await page.locator(".flat").click();
    await expect(page.locator(".trace")).toContainText("(pinned)", { timeout: 1000 });
  }).toPass();
});
