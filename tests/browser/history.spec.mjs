// Where the user was is one state, which Back, Forward, links and saved pages restore.

import { fragmentOf, readLink } from "./bundles.mjs";
import { writeFolder } from "./disk.mjs";
import {
  button,
  download,
  drawn,
  expect,
  give,
  goTo,
  linkOf,
  numbered,
  openFile,
  openSample,
  row,
  searchBox,
  test,
  tile,
  title,
} from "./kit.mjs";
import { expectScreen, PHONE, screenOf, WIDE, watchScreen } from "./screen.mjs";
import { colourTable, imageLayer, squares, tga, value } from "./writers.mjs";

const card = (page, role) => page.locator(".card", { hasText: new RegExp(`^${role}`) }).first();
const scrollTo = (region, top) => region.evaluate((element, top) => element.scrollTo(0, top), top);

async function start(page, size) {
  await watchScreen(page, size);
  await page.reload();
}

async function openSlice(page) {
  await openSample(page);
  await openFile(page, "WARDEN.BSL");
  await tile(page, "slice 2").click();
  await expect(title(page)).toHaveText("slice 2");
}

/** Enough gauges to scroll through, and more missing maps than the overview lists at first. */
async function openMany(page, info) {
  const gauges = numbered(80, (at) => [`gauges/G${at}.GIM`, "[vertices]\nv0=0,0,0\n"]);
  const surfaces = [{ surface: imageLayer({ order: 0 }) }];
  const objects = numbered(30, (at) => [`objects/o${at}.lwo`, squares(surfaces, [`lost${at}.tga`])]);
  const files = Object.fromEntries([...gauges, ...objects, ["secret/own.tga", tga(1, [[0, 0, 0]])]]);
  await page.locator("#open-folder").setInputFiles(writeFolder(info.outputPath("many"), files));
  await expect(page.locator(".overview")).toBeVisible();
}

test.describe("at 1280 px", () => {
  test.beforeEach(({ page }) => start(page, WIDE));

  test("a walk down a list with the keys is one step, after the one that made the list", async ({ page }) => {
    await openSlice(page);
    await page.getByRole("button", { name: /^List all/ }).click();
    await expect(row(page, "warden:crest")).toBeVisible();
    for (const key of ["f", "ArrowDown", "ArrowDown", "End", "Enter"]) await page.keyboard.press(key);
    await expect(title(page)).toHaveText("warden:crest");
    await page.goBack();
    await expect(title(page)).toHaveText("slice 2");
    await expect(page.locator(".filter")).toContainText("Users of slice 2");
    await page.goBack();
    await expect(page.locator(".filter")).toHaveCount(0);
    await page.goForward();
    await page.goForward();
    await expect(title(page)).toHaveText("warden:crest");
  });

  test("typing a search is one step, and Enter is the next", async ({ page }) => {
    await openSlice(page);
    await page.keyboard.press("/");
    await page.keyboard.type("winter\n");
    await expect(title(page)).toHaveText("body_winter");
    await page.goBack();
    await expect(title(page)).toHaveText("slice 2");
    await expect(searchBox(page)).toHaveValue("winter");
    await page.goBack();
    await expect(searchBox(page)).toHaveValue("");
    await expect(title(page)).toHaveText("slice 2");
  });

  test("the contact sheet keeps its kind and its scroll, for Back and in a link", async ({
    page,
    stranger,
  }, info) => {
    await openMany(page, info);
    await button(page, "Contact sheet").click();
    await button(page, "Gauges").click();
    await expect(page.locator(".titlebar")).toContainText("80 pictures");
    await scrollTo(page.locator(".contact"), 1000);
    await expect(tile(page, "G45.GIM")).toBeInViewport({ ratio: 1 });
    const sheet = await screenOf(page);
    await tile(page, "G45.GIM").click();
    await expect(title(page)).toHaveText("G45.GIM");
    await page.goBack();
    await expectScreen(page, sheet);

    const recipient = await stranger(await linkOf(page), (other) => other.setViewportSize(PHONE));
    await expect(button(recipient, "Gauges")).toHaveAttribute("aria-pressed", "true");
    await expect(tile(recipient, "G40.GIM")).toBeInViewport();
  });

  test("“Show more”, the folders and the scrolls come back, in a saved page too", async ({
    page,
    stranger,
  }, info) => {
    await openMany(page, info);
    await page
      .getByRole("button", { name: /^Show more/ })
      .first()
      .click();
    await row(page, "gauges").click();
    await scrollTo(page.locator(".overview"), 300);
    await scrollTo(page.locator(".entries"), 100);
    const overview = await screenOf(page);
    expect(overview.scrolls).toHaveLength(2);
    await page.keyboard.press("c");
    await scrollTo(page.locator(".entries"), 0);
    await row(page, "gauges").click();
    await page.goBack();
    await expectScreen(page, overview);

    await button(page, "Share").click();
    const saved = await download(page, button(page, "Save as page"));
    const reader = await stranger(page.url(), (other) => watchScreen(other, WIDE));
    await give(reader, { [saved.name]: saved.bytes });
    await expectScreen(reader, overview);
  });

  test("a link's list names no folder or file that the link leaves out", async ({ page }, info) => {
    await openMany(page, info);
    const list = {
      closed: ["secret", "gauges"],
      filter: { label: "Users of own.tga", query: { usedBy: { path: "secret/own.tga" } } },
    };
    await goTo(page, { address: { path: "gauges/G1.GIM" }, list });
    const { view, text } = readLink(await linkOf(page));
    expect(view.list).toEqual({ closed: ["gauges"] });
    expect(text).not.toMatch(/secret|own/);
  });

  test("what is ill-formed in a link's list is ignored, and the rest is kept", async ({ page }) => {
    const view = {
      list: { search: "red", opened: 7, scroll: -1, filter: { label: 3 } },
      scrolls: { overview: "far" },
      switches: { Findings: {} },
    };
    await page.goto(page.url() + fragmentOf(view, { "A.GAT": colourTable("red") }));
    await expect(page.locator(".sidebar .entry .name")).toHaveText(["red"]);
    await expect(page.locator(".overview")).toBeVisible();
  });

  test("with a point traced, the surface and the marked bytes outlast Back, Forward and a link", async ({
    page,
    stranger,
  }) => {
    await button(page, "Sample").click();
    await openFile(page, "beacon.lwo");
    await drawn(page);
    await page.locator(".solid").press("Enter");
    await expect(page.getByLabel("Point trace")).toBeVisible();
    const surface = page.locator(".stack select");
    const traced = await surface.evaluate(({ selectedIndex }) => selectedIndex);
    await surface.selectOption({ index: traced === 0 ? 1 : 0 });
    await page.locator(".trace .to-bytes").first().click();
    await page.mouse.move(0, 0);
    const screen = await screenOf(page);
    await page.goBack();
    await expect(page.locator(".bytes")).toHaveCount(0);
    await page.goForward();
    await expectScreen(page, screen);
    await page
      .getByRole("button", { name: /^Pixel \d/ })
      .first()
      .click();
    await expect(page.locator(".bytes .titlebar")).toContainText(
      await title(page).filter({ hasText: "TGA" }).textContent(),
    );
    await page.goBack();
    await page.mouse.move(0, 0);

    const recipient = await stranger(await linkOf(page), (other) => watchScreen(other, WIDE));
    await expect(recipient.locator(".stack select")).toHaveValue(await surface.inputValue());
    await expect.poll(async () => (await screenOf(recipient)).marked).toEqual(screen.marked);
  });

  test("of several surfaces in a pixel, the one that was unfolded stays so", async ({ page, stranger }) => {
    const glass = { surface: [value("TRAN", 0.5)] };
    await give(page, { "panes.lwo": squares([glass, { ...glass, z: 0.1 }]) });
    await drawn(page);
    await page.locator(".solid").press("Enter");
    await expect(page.locator(".seen[open] > summary")).toContainText(["square0"]);
    for (const summary of await page.locator(".seen > summary").all()) await summary.click();
    const expectSecond = (viewer) =>
      expect(viewer.locator(".seen[open] strong").first()).toHaveText("square1");
    await expectSecond(page);
    await button(page, "Overview").click();
    await page.goBack();
    await expectSecond(page);
    await expectSecond(await stranger(await linkOf(page)));
  });

  test("a scene's frame and its folded items come back", async ({ page }) => {
    await button(page, "Sample").click();
    await openFile(page, "orrery.lws");
    await page.locator('.timeline [type="range"]').press("End");
    await page.locator(".branch[aria-expanded] .twisty").first().click();
    await expect(page.locator('.branch[aria-expanded="false"]')).toHaveCount(1);
    const scene = await screenOf(page);
    await button(page, "Overview").click();
    await page.goBack();
    await expectScreen(page, scene);
  });

  test("the pinned pixel follows the chain down and up, but not to another picture", async ({ page }) => {
    await openSample(page);
    for (const [role, name] of Object.entries({ texture: "body_tex", slice: "slice 0" })) {
      await card(page, role).locator(".face").click();
      await expect(title(page)).toHaveText(name);
      await expect(page.locator(".trace h2")).toContainText("45, 30 (pinned)");
    }
    await page.locator(".user", { hasText: "body_winter" }).click();
    await expect(title(page)).toHaveText("body_winter");
    await expect(page.locator(".trace h2")).toContainText("45, 30 (pinned)");
    await openFile(page, "HAZARD.VTX");
    await expect(page.locator(".trace h2")).not.toContainText("pinned");
  });

  test("a gauge's own cards keep its level", async ({ page }) => {
    await openSample(page);
    await openFile(page, "WARDEN.GIM");
    await button(page, "level1").click();
    await card(page, "lines").locator(".face").click();
    await expect(title(page)).not.toHaveText("WARDEN.GIM");
    await expect(button(page, "level1")).toHaveAttribute("aria-pressed", "true");
    await card(page, "gauge").locator(".face").click();
    await expect(title(page)).toHaveText("WARDEN.GIM");
    await expect(button(page, "level1")).toHaveAttribute("aria-pressed", "true");
  });

  test("the view's switches stay on for the next model, by whatever way it is reached", async ({ page }) => {
    await button(page, "Sample").click();
    for (const name of ["Back faces", "Wireframe"]) await button(page, name).click();
    await button(page, "Overview").click();
    await openFile(page, "beacon.lwo");
    for (const name of ["Back faces", "Wireframe"])
      await expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
  });

  for (const [browser, ration] of Object.entries({ "keeps 50 entries": 1000, "refuses most calls": 6 })) {
    test(`Back skips none of 70 fast steps in a browser that ${browser}`, async ({ page }) => {
      await give(page, Object.fromEntries(numbered(70, (at) => [`${at}.tga`, tga(1, [[at, 0, 0]])])));
      await expect(page.locator(".overview")).toBeVisible();
      await page.evaluate((callsLeft) => {
        const push = history.pushState.bind(history);
        history.pushState = (...args) => {
          if (callsLeft-- <= 0) throw new DOMException("Too many calls", "SecurityError");
          push(...args);
        };
      }, ration);
      await page.keyboard.press("f");
      for (let step = 0; step < 70; step++) {
        await page.keyboard.press("ArrowDown");
        await page.keyboard.press("Enter");
      }
      const expectTitle = (text) =>
        expect.poll(() => title(page).textContent(), { intervals: [10] }).toBe(text);
      await expectTitle("69.tga");
      for (let step = 68; step >= 0; step--) {
        await page.evaluate(() => history.back());
        await expectTitle(`${step}.tga`);
      }
      await page.goBack();
      await expect(page.locator(".overview")).toBeVisible();
    });
  }

  test("a link in the address bar is one step, and one that opens the page is none", async ({
    page,
    site,
    stranger,
  }) => {
    const link = site.url + fragmentOf({ address: { path: "A.GAT" } }, { "A.GAT": colourTable("red") });
    await openSlice(page);
    await page.goto(link);
    await expect(title(page)).toHaveText("A.GAT");
    await page.goBack();
    await expect(title(page)).toHaveText("slice 2");
    await page.goForward();
    await expect(title(page)).toHaveText("A.GAT");

    const recipient = await stranger(link);
    await expect(title(recipient)).toHaveText("A.GAT");
    await recipient.goBack();
    expect(recipient.url()).toBe("about:blank");
  });
});

test.describe("at 390 px", () => {
  test.beforeEach(({ page }) => start(page, PHONE));

  test("Back closes the list that a count opened, and the files stay", async ({ page }, info) => {
    await openMany(page, info);
    for (const count of ["Gauges", "Objects"]) {
      await page.locator(".counts button", { hasText: count }).click();
      await expect(page.locator(".filter")).toContainText(count);
      await page.goBack();
      await expect(page.locator(".overview")).toBeVisible();
      await expect(page.locator(".sidebar")).toBeHidden();
    }
    await page.goBack();
    await expect(page.locator(".overview h2").first()).toHaveText("111 files");
  });

  test("Back reopens the list where it was scrolled to", async ({ page }, info) => {
    await openMany(page, info);
    await button(page, "List").click();
    await scrollTo(page.locator(".entries"), 40 * 50);
    const list = await screenOf(page);
    await row(page, "G55.GIM").click();
    await expect(title(page)).toHaveText("G55.GIM");
    await page.goBack();
    await expectScreen(page, list);
  });

  test("Tab reaches nothing that the list covers, and keys change between the two", async ({ page }) => {
    await openSample(page);
    await page.keyboard.press("f");
    await expect(page.locator(".entries")).toBeFocused();
    for (let press = 0; press < 6; press++) {
      await page.keyboard.press("Tab");
      await expect(page.locator("main :focus")).toHaveCount(0);
    }
    await button(page, "List").press("v");
    await expect(page.locator(".pane").first()).toBeFocused();
  });
});
