// The worker that draws: the page stays free while it compiles, and it repeats no work.

import { PNG } from "pngjs";
import { button, drawn, expect, give, openFile, openSample, painterOf, test } from "./kit.mjs";
import { pictureOf, redrawnBy } from "./tracing.mjs";
import { squares } from "./writers.mjs";

/** Counts the painter's calls of a WebGL method from now on. */
async function callsOf(page, name) {
  const calls = await painterOf(page).evaluateHandle((name) => {
    const { prototype } = WebGL2RenderingContext;
    const method = prototype[name];
    const calls = { count: 0 };
    prototype[name] = function (...args) {
      calls.count++;
      return method.apply(this, args);
    };
    return calls;
  }, name);
  return () => calls.evaluate(({ count }) => count);
}

/** Makes the painter's next shader take so long to link. */
const delayNextLink = (page, milliseconds) =>
  painterOf(page).evaluate((milliseconds) => {
    const { prototype } = WebGL2RenderingContext;
    const { linkProgram } = prototype;
    prototype.linkProgram = function (program) {
      const end = performance.now() + milliseconds;
      while (performance.now() < end);
      prototype.linkProgram = linkProgram;
      linkProgram.call(this, program);
    };
  }, milliseconds);

test("while a shader compiles, the page answers and keeps the last picture", async ({ page }) => {
  await give(page, { "wall.lwo": squares([{ surface: [] }]) });
  const before = await pictureOf(page);
  await delayNextLink(page, 6000);
  await page.getByLabel(/^Show/).first().selectOption("DIFF");
  await button(page, "Wireframe").click();
  await expect(button(page, "Wireframe")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".solid")).toContainText("Preparing…");
  const meanwhile = await page.locator("canvas.scene").evaluate((canvas) => canvas.toDataURL());
  expect(PNG.sync.read(Buffer.from(meanwhile.split(",")[1], "base64")).data.toString("base64")).toBe(before);
  expect(await pictureOf(page)).not.toBe(before);
});

test("a turn looks up no uniform, and a model that was seen before compiles nothing", async ({ page }) => {
  await openSample(page);
  await openFile(page, "beacon.lwo");
  await drawn(page);
  const lookUps = await callsOf(page, "getUniformLocation");
  await redrawnBy(page, () => page.locator(".solid").press("ArrowLeft"));
  expect(await lookUps()).toBe(0);

  await button(page, "Contact sheet").click();
  const links = await callsOf(page, "linkProgram");
  await openFile(page, "beacon.lwo");
  await drawn(page);
  expect(await links()).toBe(0);
});

test("a scene shows as the GPU will draw it, while its shaders still compile", async ({ page }) => {
  await openSample(page);
  await drawn(page);
  await delayNextLink(page, 3000);
  await openFile(page, "orrery.lws");
  const waiting = page.locator('main:has(input[type="range"]) canvas.scene[width][aria-busy="true"]');
  const draft = PNG.sync.read(
    Buffer.from((await waiting.evaluate((canvas) => canvas.toDataURL())).split(",")[1], "base64"),
  );
  await page.locator(".solid").press("Enter");
  await expect(page.getByText("Placed at frame").first()).toBeVisible();
  const final = Buffer.from(await pictureOf(page), "base64");
  const [width, height] = await page.locator("canvas.scene").evaluate(({ width, height }) => [width, height]);
  expect(draft.width).toBe(Math.ceil(width / 2));
  const finalAt = (x, y, channel) => {
    const column = Math.floor((x * width) / draft.width);
    const row = Math.floor((y * height) / draft.height);
    return final[(row * width + column) * 4 + channel];
  };
  const finalLevel = (at) => {
    const x = (at >> 2) % draft.width;
    const y = Math.floor(at / 4 / draft.width);
    const levels = [0.25, 0.75].flatMap((dx) => [0.25, 0.75].map((dy) => finalAt(x + dx, y + dy, at % 4)));
    return levels.reduce((sum, level) => sum + level) / levels.length;
  };
  const differing = draft.data.filter((level, at) => Math.abs(level - finalLevel(at)) > 16).length;
  // At half the size, the edges of texels and lines fall differently.
  expect(differing / draft.data.length).toBeLessThan(0.03);
});
