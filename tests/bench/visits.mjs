// Opening a page, and timing what happens in it.

export const OVERVIEW = { selector: ".overview tbody tr" };
/** A goal that is never met fails the run, and does not hang it. */
const PATIENCE_MS = 60_000;
/** Long enough for a new browser's processes to finish starting, and for our page's rehearsal. */
export const SETTLING_MS = 1500;

/** Seconds from the first `event` that `act` causes until the page has an element that fits `goal`. */
export async function timed(page, event, act, goal) {
  const watch = ([event, { selector, text = "" }, patience]) => {
    window.elapsed = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`Nothing came to fit ${selector} "${text}".`)), patience);
      let start;
      addEventListener(event, () => (start = performance.now()), { capture: true, once: true });
      const fits = ({ textContent }) => textContent.includes(text);
      const observer = new MutationObserver(() => {
        if (start === undefined) return;
        if (![...document.querySelectorAll(selector)].some(fits)) return;
        observer.disconnect();
        resolve((performance.now() - start) / 1000);
      });
      observer.observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
    });
  };
  await page.evaluate(watch, [event, goal, PATIENCE_MS]);
  await act();
  return page.evaluate(() => window.elapsed);
}

export async function visit(browser, url) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 860 } });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** A page that has had time to start. Ours has not yet stored itself, nor rehearsed. */
export async function started(browser, url) {
  const page = await visit(browser, url);
  await page.waitForTimeout(SETTLING_MS);
  return page;
}

/** A page that has fetched the site and fallen idle, as it has by the time that a user has found their folder. */
export async function settled(browser, site) {
  const page = await visit(browser, site.url);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await page.waitForTimeout(SETTLING_MS);
  return page;
}
