// The report to send: how it is reached, and what its recipient sees.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { drop } from "../support/site.mjs";
import { expectAccessible } from "./accessibility.mjs";
import { writeFolder } from "./disk.mjs";
import { button, download, expect, exported, give, openSampleModel, test, title } from "./kit.mjs";
import { squares, tga } from "./writers.mjs";

const NOTE = '=1+1 <img src="//example.invalid/x" onerror="alert(1)">\u202e\u009b';
const PHONE = { width: 390, height: 800 };

const workspaceWith = (note) =>
  JSON.stringify({ texeltraceWorkspace: 1, marks: [{ file: { path: "WARDEN.BGF" }, mark: "ask", note }] });

async function openOverview(page, note) {
  await openSampleModel(page);
  await button(page, "Overview").click();
  await give(page, { "texeltrace-workspace.json": workspaceWith(note) });
  await expect(page.locator(".overview")).toContainText("1 mark");
}

/** Opens a saved report from disk as its recipient, and lists what that fetches. */
async function receive({ bytes }, stranger, info) {
  const file = info.outputPath("report.html");
  writeFileSync(file, bytes);
  const requests = [];
  const listen = (page) => page.on("request", (request) => requests.push(request.url()));
  const reader = await stranger(pathToFileURL(file).href, listen);
  return { reader, requests: requests.filter((url) => !url.startsWith("data:")) };
}

const colourOf = (page, property) => page.evaluate((name) => getComputedStyle(document.body)[name], property);

test("the overview exports a report that stands alone, on any screen and on paper", async ({
  page,
  stranger,
}, info) => {
  await openOverview(page, `${NOTE}\n${"long".repeat(60)}`);
  const saved = await download(page, button(page, "Export report"));
  expect(saved.name).toBe("report.html");
  expect(saved.bytes.length).toBeLessThan(60_000);

  const { reader, requests } = await receive(saved, stranger, info);
  expect(requests).toHaveLength(1);
  await expect(reader.locator("script")).toHaveCount(0);
  await expect(title(reader)).toHaveText("3 files to look for");
  await expect(reader.locator("h2").first()).toHaveText("Questions");
  await expect(reader.locator("blockquote")).toContainText(NOTE.replace(/[\u202e\u009b]/g, "\uFFFD"));
  await expect(reader.locator("h3")).toHaveText([
    "weapons.bmf",
    "probe.lwo",
    "scorch.vtx, .tga, .sgi or .bsl",
  ]);
  const widths = await reader
    .locator("img")
    .evaluateAll((images) => images.map((image) => image.naturalWidth));
  expect(widths).toEqual([96, 96, 96, 96]);

  await reader.keyboard.press("Tab");
  await reader.keyboard.press("Tab");
  await reader.keyboard.press("Enter");
  await expect(reader.locator(":target")).toHaveText("Missing libraries");

  await expectAccessible(reader);
  await reader.setViewportSize(PHONE);
  await reader.emulateMedia({ colorScheme: "dark" });
  expect(await colourOf(reader, "backgroundColor")).toBe("rgb(22, 25, 29)");
  expect(await reader.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await expectAccessible(reader);
  await reader.emulateMedia({ media: "print" });
  expect(await colourOf(reader, "color")).toBe("rgb(26, 30, 34)");
});

test("a note stays text in every export", async ({ page }) => {
  await openOverview(page, NOTE);
  const textOf = async (what) => (await exported(page, what)).bytes.toString();
  for (const what of ["Report as JSON", "Notes and choices as JSON"]) {
    const json = await textOf(what);
    expect(json).toContain(String.raw`\u202e\u009b"`);
    expect(JSON.stringify(JSON.parse(json))).toContain(JSON.stringify(NOTE));
  }
  expect(await textOf("Notes and choices as CSV")).toMatch(/,ask,"'=1\+1 .*>\uFFFD "\r\n$/);
  expect(await textOf("Report to send, as HTML")).toContain("=1+1 &lt;img");
});

test("sharing an overview offers the report first, and packs a large one only on request", async ({
  page,
}, info) => {
  const large = tga(1024, Array(1024 * 400).fill([1, 2, 3]));
  const files = { "large.tga": large, "a.lwo": squares([{ surface: [] }], ["gone.tga"]) };
  await drop(page, writeFolder(info.outputPath("project"), files));
  await expect(page.locator(".overview")).toBeVisible();
  await page.setViewportSize(PHONE);
  const heading = await page.getByRole("heading", { name: "2 files", exact: true }).boundingBox();
  const offer = await button(page, "Export report").boundingBox();
  expect(heading.y + heading.height).toBeLessThanOrEqual(offer.y);
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("which uses 2 files, 1.2 MB");
  await expect(page.getByLabel("Link", { exact: true })).toHaveCount(0);

  await page.keyboard.press("Tab");
  await expect(button(page, "Save report")).toBeFocused();
  const { bytes } = await download(page, { click: () => page.keyboard.press("Enter") });
  expect(bytes.toString()).toContain("<code>gone.tga</code>");
  await expect(page.getByRole("dialog")).toContainText(/Saved a report of \d/);
  await expectAccessible(page);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#v=1/);
  await expectAccessible(page);
});
