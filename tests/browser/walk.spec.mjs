// Seeded random walks of what a user does, which Back and then Forward must retrace screen by screen.

import { expect, give, numbered, openSampleModel, test } from "./kit.mjs";
import { expectScreen, PHONE, screenOf, WIDE, watchScreen } from "./screen.mjs";
import { tga } from "./writers.mjs";

const STEPS = 24;
const SEARCHES = ["warden", "*.tga", "body", "VIDEO\\TEX", "slice 2", "beacon", "scorch"];
/** Enough that the list and the contact sheet scroll. */
const SPARES = Object.fromEntries(numbered(40, (at) => [`z${at}.tga`, tga(1, [[at, 0, 0]])]));

/** A linear congruential generator of whole numbers below `count`. */
function randomFrom(seed) {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

const click = (target) => target.click();

/** Each takes the user somewhere else, and so makes one entry for Back. */
const MOVES = [
  ['.entry[aria-selected="false"]:not([aria-expanded], :has-text(".tga"))', click],
  [".tile", click],
  ['.branch[aria-selected="false"] .name', click],
  [".card:not([aria-current]) button.face", click],
  ['[aria-label="Used by"] button', click],
  ['[aria-label="Worn by"] button', click],
  [".counts button, .cause, .ranked .wanted", click],
  [':is([aria-label="Whole archive"], [aria-label^="Kind"]) [aria-pressed="false"]', click],
  ['[aria-label="Show all files"]', click],
  [".toolbar .narrow-only", click],
  ["#search", (input, random) => input.fill(SEARCHES[random(SEARCHES.length)])],
];

/** Each changes the place where the user is. */
const ADJUSTMENTS = [
  [".entry[aria-expanded]", click],
  [".details summary, .branch[aria-expanded] .twisty", click],
  [":is(.tools, .corner, .stack) button:not([aria-haspopup])", click],
  [".to-bytes, [aria-label='Close the bytes']", click],
  [".pane.flat", (pane) => pane.press("ArrowRight")],
  [".pane.flat", (pane) => pane.press("+")],
  [".pane.solid", (pane) => pane.press("ArrowLeft")],
  [".of-object .pane.solid", (pane) => pane.press("Enter")],
  [
    ".entries, .overview, .contact, .item, .details, .hex",
    (region, random) => region.evaluate((element, top) => element.scrollTo(0, top), 40 * random(15)),
  ],
];

/** One of the actions that the screen offers, with its target scrolled into view. */
async function choose(page, actions, random) {
  const counts = await Promise.all(
    actions.map(([css]) => page.locator(css).filter({ visible: true }).count()),
  );
  const offered = actions.map((action, at) => [...action, counts[at]]).filter(([, , count]) => count > 0);
  if (offered.length === 0) return undefined;
  const [css, act, count] = offered[random(offered.length)];
  const target = await page.locator(css).filter({ visible: true }).nth(random(count)).elementHandle();
  const name = `${css} “${(await target.textContent()).slice(0, 40)}”`;
  await target.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
  return { name, target, perform: () => act(target, random) };
}

for (const [size, seed] of [
  [WIDE, 1],
  [PHONE, 2],
]) {
  test(`Back and Forward retrace a random walk at ${size.width} px`, async ({ page }) => {
    test.slow();
    const random = randomFrom(Number(process.env.SEED ?? seed));
    await watchScreen(page, size);
    await page.reload();
    await openSampleModel(page);
    await give(page, SPARES);
    await expect(page.locator(".foot")).toContainText(/5\d files/);
    await screenOf(page);
    // A notice takes room from the view for as long as it stays.
    await expect(page.locator(".message")).toHaveCount(0);

    const left = [];
    let lastMove = "";
    while (left.length < STEPS) {
      const isMove = random(3) > 0;
      const chosen = await choose(page, isMove ? MOVES : ADJUSTMENTS, random);
      if (!chosen) continue;
      const { name, target, perform } = chosen;
      const before = await screenOf(page);
      // More typing belongs to the same step, and scrolling may have replaced a row.
      if (name.startsWith("#search") && lastMove.startsWith("#search")) continue;
      if (!(await target.isVisible())) continue;
      await perform();
      // A pointer that rests on a picture would trace it.
      await page.mouse.move(0, 0);
      const after = await screenOf(page);
      if (!isMove || JSON.stringify(after) === JSON.stringify(before)) continue;
      left.push({ name, screen: before });
      lastMove = name;
    }

    const end = await screenOf(page);
    expect(new Set(left.map(({ screen }) => screen.text.join())).size).toBeGreaterThan(STEPS / 2);
    for (const { name, screen } of left.toReversed()) {
      await page.evaluate(() => history.back());
      await expectScreen(page, screen, `Back from ${name}`);
    }
    for (const { screen } of [...left.slice(1), { screen: end }]) {
      await page.evaluate(() => history.forward());
      await expectScreen(page, screen, "Forward");
    }
  });
}
