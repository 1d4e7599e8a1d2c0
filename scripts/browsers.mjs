// Finds an installed browser. Nothing is downloaded.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const CHROMIUM_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
];

export const onPath = (names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));

/** The options with which Playwright launches Chromium. */
export async function chromiumOptions() {
  const { chromium } = await import("@playwright/test");
  const candidates = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : [...onPath(CHROMIUM_NAMES), ...CHROMIUM_PLACES, chromium.executablePath()];
  const executablePath = candidates.find(existsSync);
  if (!executablePath) {
    throw new Error(
      "No Chromium was found. Install one (`apt install chromium`, or `npx playwright install chromium`), or set CHROMIUM to its path.",
    );
  }
  // Software WebGL2 gives the same pixels on every machine, with or without a GPU.
  return {
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  };
}
