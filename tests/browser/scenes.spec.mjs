// A LightWave scene in the page: its items, the objects that it lacks, and a link to it.

import { button, chain, expect, give, linkOf, test, tile, title } from "./kit.mjs";
import { imageLayer, squares, tga } from "./writers.mjs";

const scene = (...paths) =>
  ["LWSC", "3", ...paths.map((path) => `LoadObjectLayer 1 ${path}`), "AddLight", "AddCamera", ""].join(
    "\r\n",
  );
const wall = squares([{ surface: [imageLayer({ order: 0 })] }], ["brick.tga"]);

test("a scene lists its items, and a link carries what it needs", async ({ page, stranger }) => {
  await give(page, {
    "yard.lws": scene("D:\\Show\\Objects\\wall.lwo", "gate.lwo"),
    "wall.lwo": wall,
    "brick.tga": tga(1, [[200, 60, 30]]),
  });
  await expect(title(page)).toHaveText("yard.lws");
  await expect(page.getByText("not yet drawn")).toBeVisible();
  await expect(chain(page)).toHaveText(["yard.lws", "wall", "wall.lwo"]);
  for (const name of ["wall.lwo", "gate", "Light", "Camera"]) await expect(tile(page, name)).toBeVisible();

  const other = await stranger(await linkOf(page));
  await tile(other, "wall.lwo").click();
  await expect(chain(other).last()).toHaveText("brick.tga");
});

test("the overview ranks missing objects", async ({ page }) => {
  await give(page, { "yard.lws": scene("gate.lwo", "wall.lwo"), "lane.lws": scene("wall.lwo") });
  await expect(title(page)).toContainText("2 objects are missing from scenes");
  await expect(page.locator("td.ranked")).toHaveText(["wall.lwo", "gate.lwo"]);

  const download = page.waitForEvent("download");
  await button(page, "Export CSV").click();
  expect((await download).suggestedFilename()).toBe("missing-objects.csv");
});
