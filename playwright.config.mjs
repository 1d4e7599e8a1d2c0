import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browsers.mjs";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  forbidOnly: true,
  // A test that passes only on its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  use: {
    launchOptions: await chromiumOptions(),
    viewport: { width: 1440, height: 860 },
    actionTimeout: 20_000,
  },
});
