// The worker that draws: the page stays free while it compiles, and it repeats no work.

import { button, canvasImage, drawn, expect, give, openFile, openSample, sceneImage, test } from "./kit.mjs";
import { glCalls, holdNextLink } from "./painting.mjs";
import { pictureOf, redrawnBy } from "./tracing.mjs";
import { squares } from "./writers.mjs";

test("while a shader compiles, the page answers and keeps the last picture", async ({ page, site }) => {
  await give(page, { "wall.lwo": squares([{ surface: [] }]) });
  const before = await pictureOf(page);
  const finishLink = await holdNextLink(page, site);
  await page.getByLabel(/^Show/).first().selectOption("DIFF");
  await button(page, "Wireframe").click();
  await expect(button(page, "Wireframe")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".solid")).toContainText("Preparing…");
  const meanwhile = await canvasImage(page.locator("canvas.scene"));
  expect(meanwhile.data.toString("base64")).toBe(before);
  await finishLink();
  expect(await pictureOf(page)).not.toBe(before);
});

test("a turn looks up no uniform, and a model that was seen before compiles nothing", async ({ page }) => {
  await openSample(page);
  await openFile(page, "beacon.lwo");
  await drawn(page);
  const lookUps = await glCalls(page, /^getUniformLocation$/);
  await redrawnBy(page, () => page.locator(".solid").press("ArrowLeft"));
  expect(await lookUps()).toEqual({});

  await button(page, "Contact sheet").click();
  const links = await glCalls(page, /^linkProgram$/);
  await openFile(page, "beacon.lwo");
  await drawn(page);
  expect(await links()).toEqual({});
});

/** The share of a draft's levels that are far from the mean of the four final pixels that each stands for. */
function shareDiffering(draft, final) {
  const finalAt = (x, y, channel) => {
    const column = Math.floor((x * final.width) / draft.width);
    const row = Math.floor((y * final.height) / draft.height);
    return final.data[(row * final.width + column) * 4 + channel];
  };
  const finalLevel = (at) => {
    const x = (at >> 2) % draft.width;
    const y = Math.floor(at / 4 / draft.width);
    const levels = [0.25, 0.75].flatMap((dx) => [0.25, 0.75].map((dy) => finalAt(x + dx, y + dy, at % 4)));
    return levels.reduce((sum, level) => sum + level) / levels.length;
  };
  const differing = draft.data.filter((level, at) => Math.abs(level - finalLevel(at)) > 16);
  return differing.length / draft.data.length;
}

test("a scene shows as the GPU will draw it, while its shaders still compile", async ({ page, site }) => {
  await openSample(page);
  await drawn(page);
  const finishLink = await holdNextLink(page, site);
  await openFile(page, "orrery.lws");
  const waiting = page.locator('main:has(input[type="range"]) canvas.scene[width][aria-busy="true"]');
  const draft = await canvasImage(waiting);
  await page.locator(".solid").press("Enter");
  await finishLink();
  await expect(page.getByText("Placed at frame").first()).toBeVisible();
  const final = await sceneImage(page);
  expect(draft.width).toBe(Math.ceil(final.width / 2));
  // At half the size, the edges of texels and lines fall differently.
  expect(shareDiffering(draft, final)).toBeLessThan(0.03);
});
