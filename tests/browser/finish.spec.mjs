// Names of exports, what the Share dialog promises, menus, embeds and wording.

import { readFileSync } from "node:fs";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import {
  button,
  colourAt,
  drawn,
  expect,
  exported,
  give,
  linkOf,
  openFile,
  openSample,
  searchBox,
  step,
  test,
  tile,
  title,
} from "./kit.mjs";
import { clickPixel, expectAccessible } from "./tracing.mjs";
import { tga } from "./writers.mjs";

const nameOfExport = async (page, what) => (await exported(page, what)).name;
const menu = (page, name) => page.getByRole("combobox", { name });

async function openModel(page) {
  await button(page, "Sample").click();
  await expect(title(page)).toHaveText("WARDEN.BGF");
}

test.describe("an export's name says", () => {
  test("its ramp", async ({ page }) => {
    await openModel(page);
    await openFile(page, "WARDEN.BSL");
    await tile(page, "slice 0").click();
    await expect(title(page)).toHaveText("slice 0");
    expect(await nameOfExport(page, "Picture as PNG")).toBe("WARDEN.BSL.slice 0.png");
    await menu(page, "Ramp").selectOption({ label: "arctic (WARDEN.BMF)" });
    expect(await nameOfExport(page, "Picture as PNG")).toBe("WARDEN.BSL.slice 0.WARDEN-arctic.png");
  });

  test("a gauge's level and palette", async ({ page }) => {
    await openModel(page);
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
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await give(page, { "A.GAT": "[colors]\nred=1\n" });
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

test("a hosted link is made only of an address that could be fetched", async ({ page }) => {
  await give(page, { "A.GAT": "[colors]\nred=1\n" });
  await button(page, "Share").click();
  await page.getByLabel("The files are hosted").check();
  const address = page.getByLabel("Address of the file or zip");
  const REFUSED = {
    "not a url": "not a web address",
    "http://example.org/a.zip": "only over https://",
    "example.org/a.zip": "not a web address",
    "https://me:secret@example.org/a.zip": "password",
    "https://not a url": "not a web address",
  };
  for (const [text, reason] of Object.entries(REFUSED)) {
    await address.fill(text);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(button(page, "Copy link")).toBeDisabled();
  }
  for (const text of ["https://example.org/my files/a.zip", "../a.zip"]) {
    await address.fill(text);
    await expect(button(page, "Copy link")).toBeEnabled();
  }
});

test("a long link is not said to suit email", async ({ page }) => {
  await openModel(page);
  await linkOf(page);
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("mail may cut it too");
});

test("the page says when it works offline, and it then does", async ({ page, site }) => {
  await expect(page.getByText("Works offline")).toBeVisible();
  site.stop();
  await page.reload();
  await openModel(page);
  await expect(page.getByText("Works offline")).toBeVisible();
});

for (const width of [1280, 390]) {
  test(`at ${width} px, a menu opens by its button, and closes on Escape or a click outside`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await openModel(page);
    const opener = page.getByRole("button", { name: "Materials" });
    const open = page.locator(":popover-open");
    await opener.click();
    await expect(open).toBeInViewport({ ratio: 1 });
    const [above, below] = [await opener.boundingBox(), await open.boundingBox()];
    expect(below.y - above.y - above.height).toBeCloseTo(4, 0);
    await expectAccessible(page);
    await title(page).click();
    await expect(open).toHaveCount(0);

    await opener.press("Enter");
    await page.keyboard.press("Tab");
    await expect(open.getByRole("checkbox").first()).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(open).toHaveCount(0);
    await expect(opener).toBeFocused();
  });
}

test("at 390 px, each offer fits its button, and a click outside closes the dialog", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await give(page, { "A.GAT": "[colors]\nred=1\n" });
  await button(page, "Export").click();
  const offers = page.locator(".offers button");
  await expect(offers).toContainText(["All models as glTF, in a zip"]);
  const excesses = await offers.evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
  expect(Math.max(...excesses)).toBe(0);

  await page.mouse.click(3, 400);
  await expect(page.locator("dialog")).toHaveCount(0);
  expect((await searchBox(page).boundingBox()).width).toBeGreaterThan(150);
});

test("“Used by” names a model before the material that it asks for", async ({ page }) => {
  await openModel(page);
  await openFile(page, "WARDEN.BSL");
  await tile(page, "slice 2").click();
  await expect(page.locator(".user .name").last()).toHaveText("WARDEN.BGF warden:crest");
});

test("an embed is mostly picture, and its link covers nothing", async ({ page, stranger }) => {
  await openModel(page);
  const frame = { width: 800, height: 560 };
  const link = (await linkOf(page)).replace("#", "?embed#");
  const embed = await stranger(link, (fresh) => fresh.setViewportSize(frame));
  const shareOfPicture = async () => {
    await drawn(embed);
    const { width, height } = await embed.locator(".panes").boundingBox();
    return (width * height) / (frame.width * frame.height);
  };
  expect(await shareOfPicture()).toBeGreaterThan(0.7);
  await expect(embed.getByText("Geometry inferred")).toBeVisible();

  await clickPixel(embed, 400, 150);
  expect(await shareOfPicture()).toBeGreaterThan(0.45);
  const item = await embed.locator(".item").boundingBox();
  const way = await embed.getByRole("link", { name: "Open in Texeltrace" }).boundingBox();
  expect(way.y).toBeGreaterThanOrEqual(item.y + item.height);
});

test("an embed starts at its picture, wherever its sender had scrolled to", async ({ page, stranger }) => {
  const phone = { width: 390, height: 500 };
  await page.setViewportSize(phone);
  await openSample(page);
  await step(page, "Result").scrollIntoViewIfNeeded();
  await expect(title(page)).not.toBeInViewport();
  const link = (await linkOf(page)).replace("#", "?embed#");
  const embed = await stranger(link, (fresh) => fresh.setViewportSize(phone));
  await expect(step(embed, "Result")).toBeVisible();
  await expect(embed.locator("canvas.pixels")).toBeInViewport({ ratio: 1 });
});

test("a tile keeps the extension of a long name in sight", async ({ page }) => {
  const name = "BLACKHAWK_PRIME_COCKPIT.GIM";
  await give(page, {
    "A.MOD": `[model]\ngauge=${name}\n`,
    [name]: readFileSync(sample("GAUGE/WARDEN.GIM")),
  });
  const label = tile(page, name).locator(".name");
  await expect(label).toHaveText(name);
  expect(await label.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

test("a white tile has an edge in the light theme", async ({ page }) => {
  await give(page, { "white.tga": tga(1, [[255, 255, 255]]) });
  await button(page, "Contact sheet").click();
  const picture = tile(page, "white.tga").locator("canvas");
  await expect(picture).toHaveAttribute("width", "1");
  const { x, y } = await picture.boundingBox();
  expect(await colourAt(page, [x + 2, y + 30])).toEqual([255, 255, 255]);
  // A centred tile starts within a pixel, and its edge snaps to a whole one.
  expect(Math.max(...(await colourAt(page, [Math.round(x) - 1, y + 30])))).toBeLessThan(220);
});

test("one of a kind is counted in the singular", async ({ page }) => {
  await drop(page, sample("GAUGE"));
  await expect(page.locator(".counts button")).toHaveText(["1 Image", "1 Gauge", "1 Colour table"]);
});

test("a slice is not called a slice twice", async ({ page }) => {
  await openSample(page);
  const card = page.locator(".card .face", { hasText: "slice 0" });
  await expect(card).toHaveText("slice 0");
  await card.click();
  await expect(title(page)).toHaveText("slice 0");
  await expect(page.locator(".titlebar .note")).toHaveText("in VIDEO/TEX/WARDEN.BSL");
});
