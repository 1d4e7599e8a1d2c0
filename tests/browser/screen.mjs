// All that a user can see of where they are, read from the screen and not from the page's state.

// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is rendered counts

import { expect } from "./kit.mjs";

export const WIDE = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 780 };

/** Runs in the page, and keeps in `unanswered` the calls that its workers have yet to answer. */
function countCalls() {
  globalThis.unanswered = new Map();
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      unanswered.set(this, new Set());
      this.addEventListener("message", ({ data }) => unanswered.get(this)?.delete(data.id));
    }
    postMessage(message, transfers) {
      unanswered.get(this)?.add(message.id);
      super.postMessage(message, transfers);
    }
    terminate() {
      unanswered.delete(this);
      super.terminate();
    }
  };
}

/** Prepares a page that is yet to load for `screenOf`. */
export async function watchScreen(page, size) {
  await page.setViewportSize(size);
  await page.addInitScript(countCalls);
}

/** Runs in the page. It gives nothing while any part of it is waiting for an answer. */
function readScreen() {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true }),
    );
  /** The mean level of each of 32 bands. A software GPU may draw a stray pixel differently each time. */
  const levelsOf = (canvas) => {
    const small = new OffscreenCanvas(128, 128).getContext("2d", { willReadFrequently: true });
    if (canvas.width > 0) small.drawImage(canvas, 0, 0, 128, 128);
    const meanOf = ({ data }) => data.reduce((sum, level) => sum + level, 0) / data.length;
    return Array.from({ length: 32 }, (_, band) => meanOf(small.getImageData(4 * band, 0, 4, 128)));
  };
  const isWaiting = [...unanswered.values()].some((calls) => calls.size > 0);
  if (isWaiting || shown('[aria-busy="true"]').length > 0) return undefined;
  const scrolled = shown(".sidebar *, main *, .hex").filter(({ scrollTop }) => scrollTop > 0);
  const lines = shown(".sidebar, main, .bytes .titlebar, .hex").flatMap(({ innerText }) =>
    innerText.split("\n"),
  );
  return {
    // The tree of fields comes back opened at what is marked, so only that is compared.
    // What the device stores has nothing to do with where the user is.
    text: lines.filter(
      (line) => line && !/^(Works offline|Keeping…|Kept on this device|Not kept)$/.test(line),
    ),
    marked: shown(".readings").map(({ innerText }) => innerText),
    values: shown("#search, main select, main input").map(({ value }) => value),
    chosen: shown('[aria-pressed="true"], .entry[aria-selected="true"]').map(
      ({ textContent }) => textContent,
    ),
    scrolls: scrolled.map(({ className, scrollTop }) => `${className} ${Math.round(scrollTop)}`),
    placed: shown(".content, .outline, .marker").map((element) => element.getAttribute("style")),
    pictures: shown("canvas.scene, canvas.pixels").flatMap(levelsOf),
  };
}

/** The screen, once it has stopped changing. */
export async function screenOf(page) {
  let last;
  const hasSettled = async () => {
    const before = last;
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    last = await page.evaluate(readScreen);
    return last !== undefined && JSON.stringify(last) === JSON.stringify(before);
  };
  await expect.poll(hasSettled, { intervals: [30] }).toBe(true);
  return last;
}

export function expectScreen(page, screen, message) {
  const pictures = screen.pictures.map((level) => expect.closeTo(level, 1));
  return expect
    .poll(() => page.evaluate(readScreen), { message, intervals: [30] })
    .toEqual({ ...screen, pictures });
}
