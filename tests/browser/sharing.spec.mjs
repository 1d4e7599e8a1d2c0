// Links and saved pages open on what their sender saw.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { sample, zipOf } from "../support/inputs.mjs";
import { drop, serve } from "../support/site.mjs";
import { storedFile } from "./disk.mjs";
import {
  button,
  chain,
  download,
  drawn,
  expect,
  give,
  linkOf,
  openFile,
  openSample,
  openSampleModel,
  positionOf,
  resizeScene,
  row,
  sceneImage,
  step,
  test,
  title,
} from "./kit.mjs";
import { pictureOf } from "./tracing.mjs";
import { colourTable } from "./writers.mjs";

/** Both pictures of a material, and its trace. */
async function appearance(page) {
  await expect(step(page, "Result")).toBeVisible();
  const flat = await page.locator("canvas.pixels").evaluate((canvas) => canvas.toDataURL());
  return {
    flat,
    trace: await page.locator(".trace").textContent(),
    solid: await pictureOf(page),
  };
}

/** A view with a turned camera and a pinned pixel. */
async function arrange(page) {
  await openSample(page);
  await page.mouse.click(...(await positionOf(page, 30, 20)));
  await expect(page.locator(".trace h2")).toContainText("30, 20");
  await page.locator(".solid").press("ArrowLeft");
  await page.mouse.move(0, 0);
}

async function expectSame(page, sender) {
  await expect(title(page)).toHaveText("warden:body");
  // The chains differ in height where only the sender has a staging copy, so the panes are given one size.
  await resizeScene(page, 300);
  await resizeScene(sender, 300);
  expect(await appearance(page)).toEqual(await appearance(sender));
}

test("a link carries only its chain's files, and opens on the same pixels", async ({ page, stranger }) => {
  await arrange(page);
  const link = await linkOf(page);
  await expect(page.getByRole("group", { name: "This view uses" }).locator(".name")).toHaveText([
    "VIDEO/GEO/WARDEN.BGF",
    "VIDEO/MAT/WARDEN.BMF",
    "VIDEO/TEX/WARDEN.BSL",
  ]);
  await expect(page.getByRole("dialog")).toContainText(
    `${link.length.toLocaleString("en-GB")} characters: too long for chat`,
  );
  await expectSame(await stranger(link), page);
});

test("a link to an object keeps its camera and its traced point", async ({ page, stranger }) => {
  await openSample(page);
  await openFile(page, "beacon.lwo");
  await drawn(page);
  await page.locator(".solid").press("ArrowRight");
  await page.locator(".solid").press("Enter");
  await expect(step(page, "Surface")).toContainText(/Globe|Ring/);
  const picture = await sceneImage(page);
  const trace = await page.locator(".trace").textContent();
  const other = await stranger(await linkOf(page));
  await expect(other.locator(".trace")).toHaveText(trace);
  expect((await sceneImage(other)).data.equals(picture.data)).toBe(true);
});

test("a link by hash waits for the recipient's copy, and says if that differs", async ({
  page,
  stranger,
}) => {
  await arrange(page);
  const link = await linkOf(page, "They have the files");
  await expect(page.getByRole("dialog")).toContainText("short enough for chat");
  const same = await stranger(link);
  await expect(same.locator(".asking")).toContainText("Drop your own copy of VIDEO/GEO/WARDEN.BGF");
  await drop(same, sample("VIDEO"));
  await expectSame(same, page);
  await expect(same.getByRole("alert")).toHaveCount(0);

  const differing = await stranger(link);
  await expect(differing.locator(".asking")).toBeVisible();
  await drop(
    differing,
    ...["VIDEO/GEO/WARDEN.BGF", "VIDEO/BUILD/WARDEN.BMF", "VIDEO/TEX/WARDEN.BSL"].map(sample),
  );
  await expect(differing.getByRole("alert")).toContainText(
    "Your copy differs from the sender's, so the picture may too: WARDEN.BMF",
  );
});

test("a hosted zip loads at once from this origin, and after a click from another", async ({
  page,
  site,
  stranger,
}) => {
  const elsewhere = await serve();
  site.routes.set("/content.zip", (response) => response.end(zipOf(sample())));
  elsewhere.routes.set("/content.zip", (response) =>
    response.setHeader("Access-Control-Allow-Origin", "*").end(zipOf(sample())),
  );
  await arrange(page);
  const near = await linkOf(page, "The files are hosted", `${site.origin}/content.zip`);
  await expectSame(await stranger(near), page);

  const far = await stranger(
    near.replace(encodeURIComponent(site.origin), encodeURIComponent(elsewhere.origin)),
  );
  const consent = button(far, `Load from ${new URL(elsewhere.origin).host}`);
  await expect(consent).toBeVisible();
  expect(elsewhere.requests).toEqual([]);
  await consent.click();
  await expectSame(far, page);
  elsewhere.stop();
});

test("each way that a link can fail has its own explanation", async ({ page, site, stranger }) => {
  const closed = await serve();
  const gone = await serve();
  closed.routes.set("/a.zip", (response) => response.end(zipOf(sample())));
  gone.stop();
  await openSample(page);
  const link = await linkOf(page);
  const bomb = deflateSync(Buffer.alloc(257 << 20)).toString("base64url");
  const failures = [
    [link.slice(0, 1500), /cut short: [\d,]+ of its [\d,]+ characters/],
    [`${link.slice(0, 300)}AAAA${link.slice(304)}`, /Its content is damaged/],
    [link.replace("#v=1", "#v=2"), /needs a newer Texeltrace/],
    [`${site.url}#v=1&d=${bomb}`, /more than 256 MiB, which is the limit/],
    [`${site.url}#url=javascript:alert(1)`, /not a web address/],
    [`${site.url}#url=absent.zip`, /answered 404/],
    [`${site.url}#url=${closed.origin}/a.zip`, /does not let other sites read its files \(CORS\)/],
    [`${site.url}#url=${gone.origin}/a.zip`, /could not be reached/],
  ];
  for (const [url, explanation] of failures) {
    const other = await stranger(url);
    if (url.endsWith("/a.zip")) await other.getByRole("button", { name: /^Load from/ }).click();
    await expect(other.getByRole("alert")).toContainText(explanation);
    await other.close();
  }
  closed.stop();
});

test("a hosted link is made only of an address that could be fetched", async ({ page }) => {
  await give(page, { "A.GAT": colourTable("red") });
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
  await openSampleModel(page);
  await linkOf(page);
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("mail may cut it too");
});

test("a link never replaces an open file of the same name", async ({ page }) => {
  await give(page, { "A.GAT": colourTable("red") });
  await expect(title(page)).toHaveText("A.GAT");
  const link = await linkOf(page);
  await page.keyboard.press("Escape");
  await button(page, "Close all").click();
  await give(page, { "A.GAT": "[colors]\nblue=2\n" });
  await expect(page.locator(".tile .name")).toHaveText("blue");
  await page.goto(link);
  await expect(page.locator(".tile .name")).toHaveText("red");
  await expect(row(page, "A.GAT")).toHaveCount(2);
});

test("a saved page opens from disk on the same pixels, and can save itself again", async ({
  page,
  stranger,
}, info) => {
  await arrange(page);
  let sender = page;
  for (const name of ["first.html", "second.html"]) {
    await button(sender, "Share").click();
    writeFileSync(info.outputPath(name), (await download(sender, button(sender, "Save as page"))).bytes);
    sender = await stranger(pathToFileURL(info.outputPath(name)).href);
    await expectSame(sender, page);
  }
});

test.describe("version 1", () => {
  const links = JSON.parse(storedFile("v1-links.json"));

  async function expectStoredView(page) {
    await expect(chain(page)).toHaveText([
      "WARDEN.BGF",
      "WARDEN.BMF",
      "body",
      "body_tex",
      "WARDEN.BSL",
      "slice 0",
      "desert",
    ]);
    await expect(page.locator(".trace h2")).toContainText("45, 30 (pinned)");
    await expect(step(page, "Result")).toHaveText(links.result);
    await expect(button(page, "Plane")).toHaveAttribute("aria-pressed", "true");
  }

  test("a link that carries its files opens", async ({ site, stranger }) =>
    expectStoredView(await stranger(site.url + links.files)));

  test("a link to hosted files opens", async ({ site, stranger }) => {
    site.routes.set("/v1-files.zip", (response) => response.end(storedFile("v1-files.zip")));
    await expectStoredView(await stranger(site.url + links.url));
  });

  test("a link by hash opens", async ({ site, stranger }) => {
    const page = await stranger(site.url + links.hash);
    await expect(page.locator(".asking")).toBeVisible();
    await give(page, { "mine.zip": storedFile("v1-files.zip") });
    await expectStoredView(page);
  });

  test("a saved page opens when dropped on today's inspector", async ({ page }) => {
    await give(page, { "from a friend.html": storedFile("v1-page.html") });
    await expectStoredView(page);
  });
});
