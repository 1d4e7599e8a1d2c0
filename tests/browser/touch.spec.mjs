// On a phone, every control can be hit with a finger.

import { expectTidy } from "./accessibility.mjs";
import { button, drawn, expect, openByName, openSampleModel, step, test } from "./kit.mjs";
import { PHONE, screenOf, watchScreen } from "./screen.mjs";

const LEAST = 40;
const CONTROLS =
  'button, select, summary, label, input:not([type="radio"], [type="checkbox"]), [role="treeitem"]';
const LINKS_IN_SENTENCES = ":is(.finding, .caveat, .explanation) .link";

async function expectLargeControls(page) {
  await screenOf(page);
  const controls = page.locator(`:is(${CONTROLS}):not(${LINKS_IN_SENTENCES})`).filter({ visible: true });
  const sizes = await controls.evaluateAll((all) =>
    all.map((control) => [control.textContent, Math.min(control.offsetWidth, control.offsetHeight)]),
  );
  expect(sizes.length).toBeGreaterThan(10);
  expect(sizes.filter(([, side]) => side < LEAST)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
}

test("at 390 px no control is smaller than a fingertip", async ({ page }) => {
  await watchScreen(page, PHONE);
  await page.reload();
  await openSampleModel(page);
  await expectLargeControls(page);
  for (const name of ["orrery.lws", "WARDEN.GIM", "HAZARD.VTX"]) {
    await openByName(page, name);
    await expectLargeControls(page);
  }
  for (const name of ["Bytes", "List", "Overview", "Share"]) {
    await button(page, name).click();
    await expectLargeControls(page);
  }
});

test("on a phone, a tap gives its colour at once and leads to its trace", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await button(page, "Sample").click();
  await drawn(page);
  await page.locator(".solid").click();
  const peek = page.getByRole("button", { name: "Read the trace" });
  await expect(peek).toBeInViewport({ ratio: 1 });
  await expect(peek).toContainText(await step(page, "On screen").textContent());
  await expectTidy(page);
  await peek.press("Enter");
  await expect(step(page, "On screen")).toBeInViewport();
  await expect(peek).toBeHidden();
  await expect(page.getByRole("complementary", { name: "Details" })).toBeFocused();
});
