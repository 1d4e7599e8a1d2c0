// The viewer alone, in a frame of another page.

import { drawn, expect, give, linkOf, openSample, openSampleModel, step, test, title } from "./kit.mjs";
import { clickPixel } from "./tracing.mjs";
import { tga } from "./writers.mjs";

const embedLinkOf = async (page) => (await linkOf(page)).replace("#", "?embed#");

test("an embedded view shows the viewer alone", async ({ page, site, stranger }) => {
  await openSample(page);
  const link = await embedLinkOf(page);
  site.routes.set("/blog", (response) =>
    response
      .setHeader("Content-Type", "text/html")
      .end(`<iframe src="${link}" width="900" height="600"></iframe>`),
  );
  const frame = (await stranger(`${site.origin}/blog`)).frameLocator("iframe");
  await expect(frame.locator("canvas.pixels")).toBeVisible();
  await expect(frame.locator(".toolbar, .sidebar")).toHaveCount(0);
  await expect(frame.getByRole("link", { name: "Open in Texeltrace" })).toHaveAttribute(
    "href",
    link.replace("?embed", ""),
  );
});

test("an embed is mostly picture, and its link covers nothing", async ({ page, stranger }) => {
  await openSampleModel(page);
  const frame = { width: 800, height: 560 };
  const link = await embedLinkOf(page);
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
  const link = await embedLinkOf(page);
  const embed = await stranger(link, (fresh) => fresh.setViewportSize(phone));
  await expect(step(embed, "Result")).toBeVisible();
  await expect(embed.locator("canvas.pixels")).toBeInViewport({ ratio: 1 });
});

test("in an embed, the whole page's keys lead nowhere", async ({ page, stranger }) => {
  await give(page, { "DOT.TGA": tga(1, [[1, 2, 3]]) });
  await expect(title(page)).toHaveText("DOT.TGA");
  const embed = await stranger(await embedLinkOf(page));
  await embed.locator(".flat").press("h");
  await embed.keyboard.press("ArrowRight");
  await expect(embed.locator(".trace")).toContainText("(pinned)");
  await expect(title(embed)).toHaveText("DOT.TGA");
});
