// A tab that is left open through many models and scenes holds no more for having shown them.

import { watchHoldings } from "./holdings.mjs";
import { drawn, expect, give, goTo, test, title } from "./kit.mjs";
import { imageLayer, lws, sceneCamera, sceneObject, squares, tga } from "./writers.mjs";

const MODELS = 6;
/** Each picture is a megabyte once it is decoded, so that one which is kept by mistake shows. */
const SIDE = 512;
/** Room for the steps of history, and for code that the engine compiles late. */
const HEAP_SLACK = 700_000;
/** Room for a gap in the core's memory, and for a notice that comes in its own time. Each is less than a leak a view. */
const SLACK = { core: 3_000_000, gpuObjects: 0, nodes: 12, listeners: 6 };

function archive() {
  const files = {};
  const objects = [];
  for (let number = 0; number < MODELS; number++) {
    files[`${number}.tga`] = tga(SIDE, Array(SIDE * SIDE).fill([number, 0, 0]));
    files[`${number}.lwo`] = squares([{ surface: imageLayer({ order: 0 }) }], [`${number}.tga`]);
    objects.push(sceneObject(`${number}.lwo`, { at: [number, 0, 9] }));
  }
  files["all.lws"] = lws(objects, sceneCamera("Eye"));
  return files;
}

test("memory and GPU objects level off over rounds of models and scenes", async ({ page }) => {
  const files = archive();
  const show = async (path) => {
    await goTo(page, { address: { path } });
    await expect(title(page)).toHaveText(path);
    await drawn(page);
  };
  const showAll = async () => {
    for (const path of Object.keys(files)) if (/\.lw[os]$/.test(path)) await show(path);
  };
  await page.setViewportSize({ width: 900, height: 600 });
  await give(page, files);
  await drawn(page);
  await show("all.lws");
  const measure = await watchHoldings(page);

  await showAll();
  await showAll();
  const before = await measure();
  await showAll();
  await showAll();
  const after = await measure();

  expect(before.core).toBeGreaterThan(MODELS * SIDE * SIDE * 4);
  expect(before.gpuObjects).toBeGreaterThan(MODELS);
  expect(before.heaps).toHaveLength(3);
  for (const [name, slack] of Object.entries(SLACK))
    expect(after[name] - before[name], name).toBeLessThanOrEqual(slack);
  for (const [thread, bytes] of after.heaps.entries())
    expect(bytes - before.heaps[thread]).toBeLessThan(HEAP_SLACK);
});
