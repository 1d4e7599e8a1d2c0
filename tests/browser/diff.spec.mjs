// The open files beside another archive.

import { zipSync } from "fflate";
import { drop } from "../support/site.mjs";
import { expectAccessible, expectTidy } from "./accessibility.mjs";
import { writeFolder } from "./disk.mjs";
import { button, expect, killWorker, linkOf, numbered, test, title } from "./kit.mjs";
import { library } from "./libraries.mjs";
import { bsl, tga } from "./writers.mjs";

const dot = (level) => tga(1, [[level, 0, 0]]);
const MARKUP = "<img src=x onerror=alert(1)>";

const OLD = {
  "MAT/A.BMF": library({ maps: ["arm", "leg"] }),
  "TEX/LEG.TGA": dot(1),
  "TEX/SKIN.BSL": bsl(2, [0, 0]),
  "NOTES.TXT": "first\nsecond\n",
};
const NEW = {
  "mat/a.bmf": OLD["MAT/A.BMF"],
  "tex/arm.tga": dot(1),
  "tex/skin.bsl": bsl(2, [0, 0x00c00000]),
  "notes.txt": `first\n${MARKUP}\n`,
};

const summary = (page) => page.locator(".diff-summary > p");
const rows = (page) => page.getByRole("option");
const list = (page) => page.getByRole("listbox", { name: "Differences" });

async function openAndAsk(page, files) {
  await page.locator("#open-folder").setInputFiles(writeFolder(test.info().outputPath("old"), files));
  await button(page, "Compare with another archive").press("Enter");
  await expect(title(page)).toBeFocused();
}

async function compareFolders(page, older = OLD, newer = NEW) {
  await openAndAsk(page, older);
  const choosing = page.waitForEvent("filechooser");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await (await choosing).setFiles(writeFolder(test.info().outputPath("new"), newer));
  await expect(summary(page)).toBeVisible();
}

function zipOf(files, folder = "") {
  const members = Object.entries(files).map(([path, bytes]) => [folder + path, Buffer.from(bytes)]);
  return Buffer.from(zipSync(Object.fromEntries(members)));
}

async function dropBytes(page, name, bytes) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, [...bytes]],
  );
}

for (const [width, colorScheme] of [
  [1280, "light"],
  [390, "dark"],
]) {
  test(`two archives are compared by keyboard at ${width} px, and Back retraces it`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await compareFolders(page);
    await expect(summary(page)).toContainText(
      "1 file added, 1 removed, 2 changed, 1 the same. 1 chain broke, 1 mended.",
    );
    // Had either archive's image served the other, one of the chains would be whole in both.
    await expect(rows(page)).toHaveText([
      "broke a:leg textured → missing map",
      "mended a:arm missing map → textured",
      "changed notes.txt",
      "changed tex/skin.bsl",
      "added tex/arm.tga",
      "removed TEX/LEG.TGA",
    ]);
    await expectTidy(page);

    await list(page).press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(title(page)).toHaveText("a:leg");
    await expect(page.locator(".diff-panel")).toContainText(["TEX/LEG.TGA", "map missing"]);
    await expectTidy(page);

    await page.goBack();
    await expect(list(page)).toBeFocused();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect(page.locator("main tbody td")).toContainText(["line 2", "second", MARKUP]);
    await expect(page.locator("main img")).toHaveCount(0);

    await button(page, "Next").press("Enter");
    await expect(page.locator("main")).toContainText("Different in 1 pixel");
    await expect(page.locator(".swipe canvas")).toHaveCount(2);
    await expectTidy(page);

    await page.keyboard.press("Enter");
    await expect(title(page)).toHaveText("tex/arm.tga");
    await expect(page.getByRole("img", { name: "The new picture" })).toBeVisible();
    await expectTidy(page);

    await page.goBack();
    await button(page, "Inspect old").press("Enter");
    await expect(title(page)).toHaveText("SKIN.BSL");
    await page.goBack();
    await expect(title(page)).toHaveText("tex/skin.bsl");
  });
}

test("a dropped zip with a top folder is the same, and stays out of the open files", async ({ page }) => {
  await openAndAsk(page, OLD);
  await expectAccessible(page);
  await dropBytes(page, "LEG.TGA", dot(1));
  await expect(page.locator("body")).toContainText("LEG.TGA is not a folder or a zip.");
  await dropBytes(page, "copy.zip", zipOf(OLD, "BT/"));
  await expect(summary(page)).toContainText("The archives are the same: 4 files.");
  await expect(page.locator("body")).not.toContainText("is not a folder or a zip.");
  await button(page, "Done").click();
  await expect(page.getByRole("heading", { name: "4 files", exact: true })).toBeVisible();
});

test("a file that cannot be read is not called the same", async ({ page }) => {
  const damaged = Buffer.from(zipSync({ "NOTES.TXT": Buffer.from(OLD["NOTES.TXT"]) }, { level: 0 }));
  damaged[damaged.indexOf("second")] ^= 1;
  await openAndAsk(page, OLD);
  await page.locator("#other-zip").setInputFiles({ name: "a.zip", mimeType: "", buffer: damaged });
  await expect(summary(page)).toContainText("1 file could not be compared.");
  await expect(rows(page).first()).toContainText(/NOTES.TXT The new file could not be read.*checksum/);
});

test("the two can be swapped, and outlast the worker", async ({ page }) => {
  await compareFolders(page);
  await button(page, "Swap old and new").click();
  await expect(rows(page).first()).toHaveText("broke a:arm textured → missing map");
  await killWorker(page);
  await rows(page).filter({ hasText: "NOTES.TXT" }).click();
  await expect(page.locator("main tbody td")).toContainText(["line 2", MARKUP, "second"]);
  // Only the open files' bytes can be shown.
  await expect(page.locator("main td:nth-child(3) .to-bytes")).toHaveCount(0);
  await expect(page.locator("main td:nth-child(4) .to-bytes")).toHaveCount(1);
});

test("a link holds nothing of the other archive", async ({ page, stranger }) => {
  await compareFolders(page);
  await rows(page).filter({ hasText: "arm.tga" }).click();
  const visitor = await stranger(await linkOf(page));
  await expect(title(visitor)).toContainText("1 of 2 materials resolves");
  expect(await visitor.evaluate(() => JSON.stringify(history.state))).not.toContain("arm.tga");
});

test("of thousands of differences only a screenful is drawn, and any can be found", async ({ page }) => {
  const many = Object.fromEntries(numbered(3000, (at) => [`more/${at}.txt`, "x"]));
  await openAndAsk(page, OLD);
  await dropBytes(page, "more.zip", zipOf({ ...NEW, ...many }));
  await button(page, "3,001 files added").click();
  await list(page).press("End");
  await expect(rows(page).last()).toHaveText("added tex/arm.tga");
  expect(await rows(page).count()).toBeLessThan(50);
  await page.getByLabel("Find a difference").fill("2999");
  await expect(rows(page)).toHaveText(["added more/2999.txt"]);
  await page.goBack();
  await expect(rows(page).last()).toHaveText("added tex/arm.tga");
});

test("a dropped folder says that it is being listed", async ({ page }) => {
  await openAndAsk(page, OLD);
  const firstMessage = await page.evaluateHandle(() => {
    const messages = document.querySelector(".messages");
    const text = new Promise((resolve) => {
      new MutationObserver(() => resolve(messages.textContent)).observe(messages, { childList: true });
    });
    return { text };
  });
  await drop(page, writeFolder(test.info().outputPath("new"), NEW));
  expect(await firstMessage.evaluate(({ text }) => text)).toContain("Listing the other archive");
  await expect(summary(page)).toContainText("1 chain broke, 1 mended.");
});
