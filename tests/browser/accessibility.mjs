// Whether a view can be used by everyone, at its width.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "./kit.mjs";

/** What axe finds, each as its rule and the start of the first element that breaks it. */
export async function violationsOf(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}

export async function expectAccessible(page) {
  expect(await violationsOf(page)).toEqual([]);
}

/** Clean under axe, with nothing that needs scrolling sideways. */
export async function expectTidy(page) {
  await expectAccessible(page);
  const overflows = await page
    .locator("html, main > *")
    .evaluateAll((all) => all.map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth));
  expect(Math.max(...overflows)).toBe(0);
}
