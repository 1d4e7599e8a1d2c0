// The page draws a clip as the core makes it: from any format that the command line reads, and adjusted.

import { expect, give, killWorker, openFile, sceneImage, step, test } from "./kit.mjs";
import { middleOf, pointTrace, redrawnBy } from "./tracing.mjs";
import { chunk, f4, gif, imageLayer, s0, squares, sub, tga, u2, u4, value } from "./writers.mjs";

/** A square that shows clip 1 whatever the light is. */
const GLOWING = [{ surface: [value("DIFF", 0), value("LUMI", 1), imageLayer({ order: 0 })] }];

/** One pixel of RGB, and then its directory. */
function tiff(colour) {
  const tags = { 256: 1, 257: 1, 258: 8, 262: 2, 273: 8, 277: 3, 279: 3 };
  const entries = Object.entries(tags).flatMap(([tag, number]) => [u2(tag, 3), u4(1), u2(number, 0)]);
  return Buffer.concat([Buffer.from("MM\0*"), u4(12), Buffer.of(...colour, 0), u2(7), ...entries, u4(0)]);
}

async function colourOfCard(page, files) {
  await give(page, files);
  await openFile(page, "card.lwo");
  return middleOf(await sceneImage(page));
}

for (const [name, write] of Object.entries({ "paint.gif": gif, "paint.tif": tiff })) {
  test(`${name} is drawn on its surface`, async ({ page }) => {
    const files = { "card.lwo": squares(GLOWING, [name]), [name]: write([200, 100, 50]) };
    expect(await colourOfCard(page, files)).toEqual([200, 100, 50]);
  });
}

test("an instance of a clip is drawn with both their adjustments", async ({ page }) => {
  const original = chunk("CLIP", u4(2), sub("STIL", s0("paint.tga")), sub("BRIT", f4(0.2), u2(0)));
  const instance = chunk("CLIP", u4(1), sub("XREF", u4(2), s0("")), sub("NEGA", u2(1)));
  const object = chunk("FORM", squares(GLOWING).subarray(8), original, instance);
  const files = { "card.lwo": object, "paint.tga": tga(1, [[200, 100, 50]]) };
  expect(await colourOfCard(page, files)).toEqual([4, 104, 154]);
});

test("a new worker loads the codecs before it traces a point", async ({ page }) => {
  await colourOfCard(page, { "card.lwo": squares(GLOWING, ["a.gif"]), "a.gif": gif([200, 100, 50]) });
  await page.locator(".solid").press("Enter");
  await expect(step(page, "On screen")).toHaveText("200, 100, 50");
  await killWorker(page);
  // Turning the model asks for the trace, and for nothing else.
  await redrawnBy(page, () => page.locator(".solid").press("ArrowLeft"));
  await expect(pointTrace(page)).toHaveAttribute("aria-busy", "false");
  await expect(step(page, "On screen")).toHaveText("200, 100, 50");
});
