// Work that is done ahead of need leaves no trace, and none is done twice.

import { zipSync } from "fflate";
import { sample } from "../support/inputs.mjs";
import { drop } from "../support/site.mjs";
import { button, drawn, expect, fileCount, give, openFile, painterOf, test, title } from "./kit.mjs";

const SCENE_FILES = ["Scenes/orrery.lws", "Objects/beacon.lwo", "Images/GLOBE.TGA", "Images/PANEL.TGA"].map(
  (path) => sample(`LIGHTWAVE/${path}`),
);

/** Runs in the page. `window.answered` gets the name of each call to a worker, once that is answered. */
function recordCalls() {
  const { postMessage } = Worker.prototype;
  window.answered = [];
  Worker.prototype.postMessage = function (call, ...rest) {
    this.addEventListener("message", ({ data }) => {
      if (data.id === call.id) window.answered.push(data.type === "RAW" ? call.path?.[0] : "a failure");
    });
    postMessage.call(this, call, ...rest);
  };
}

/** Runs in a worker. It lists the questions that come, and "a wait" for each read that holds the worker up. */
function recordWaits() {
  const { readAsArrayBuffer } = FileReaderSync.prototype;
  const events = [];
  addEventListener("message", ({ data }) => events.push(data.argumentList?.[0]?.value));
  FileReaderSync.prototype.readAsArrayBuffer = function (blob) {
    events.push("a wait");
    return readAsArrayBuffer.call(this, blob);
  };
  return events;
}

async function coreOf(page) {
  await expect.poll(() => painterOf(page)).toBeDefined();
  return page.workers().find((worker) => worker !== painterOf(page));
}

const answered = (page) => page.evaluate(() => window.answered);

test.beforeEach(async ({ page }) => {
  await page.addInitScript(recordCalls);
  await page.reload();
});

test("an empty tab rehearses with the sample, and keeps none of it", async ({ page }) => {
  await expect.poll(() => answered(page)).toContain("rehearse");
  await expect(page.locator(".message")).toHaveCount(0);
  await drop(page, SCENE_FILES[0]);
  await expect(fileCount(page)).toHaveText("1 file");
  await expect(page.locator(".explanation.broken").first()).toContainText("beacon.lwo");
});

test("a dropped scene is asked for once, and the core waits for none of its files", async ({ page }) => {
  const core = await coreOf(page);
  const recorded = await core.evaluateHandle(recordWaits);
  await drop(page, ...SCENE_FILES);
  await expect(title(page)).toHaveText("orrery.lws");
  await drawn(page);
  expect((await answered(page)).filter((name) => name === "view")).toHaveLength(1);
  const events = await recorded.jsonValue();
  expect(events).toContain("playback");
  expect(events.slice(0, events.indexOf("playback"))).not.toContain("a wait");
});

test("a zip whose last file was removed can have it back", async ({ page }) => {
  const inner = zipSync({ "A.GAT": Buffer.from("[colors]\nred=1\n") });
  await give(page, { "outer.zip": zipSync({ "inner.zip": inner }) });
  await expect(title(page)).toHaveText("A.GAT");
  await give(page, { "B.GAT": "[colors]\ntan=1\n" });
  await expect(title(page)).toHaveText("B.GAT");
  await openFile(page, "A.GAT");
  await button(page, "Remove file").click();
  await expect(fileCount(page)).toHaveText("1 file");
  await button(page, "Undo").first().click();
  await expect(page.locator(".tile .name")).toHaveText("red");
});
