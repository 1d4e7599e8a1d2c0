/** Reads how far each region is scrolled, and puts it back while its content is still arriving. */

import { hasModifier } from "../widgets/keyboard";

const REGIONS = {
  list: ".sidebar .entries",
  overview: ".overview",
  contact: ".contact",
  differences: ".differences",
  ramps: ".ramp-cells",
  /** On a narrow screen, the next three scroll as one. */
  item: ".item, .comparison",
  sheet: ".sheet",
  chains: ".chains",
  details: ".details",
  sceneItems: ".branches",
  bytes: ".hex",
};

export type Region = keyof typeof REGIONS;

/** The share of each region's content that is above its top edge, which means the same on any screen. */
export type Scrolls = { [region in Region]?: number | undefined };

export const REGION_NAMES = Object.keys(REGIONS) as Region[];

/** Whether it goes to what is marked, and not to its top, when it is given no place. */
const followsMark = (region: Region): boolean => region === "bytes";

/** Where each region was last asked to be. It answers for those that are out of sight. */
let asked: Scrolls = {};
/** The regions that are held there until the user acts, each with the offset that it was last given. */
const held = new Map<Region, number | undefined>();
const contentWatcher = new MutationObserver(hold);

function shownElement(region: Region): Element | undefined {
  const element = document.querySelector(REGIONS[region]);
  return element?.clientHeight ? element : undefined;
}

function shareOf(region: Region): number {
  const element = shownElement(region);
  if (!element || held.has(region)) return asked[region] ?? 0;
  return Number((element.scrollTop / element.scrollHeight).toFixed(7));
}

/** The share to keep, or nothing for a region that would come back there by itself. */
function placeOf(region: Region): number | undefined {
  if (!followsMark(region)) return shareOf(region) || undefined;
  return shownElement(region) || held.has(region) ? shareOf(region) : undefined;
}

export function currentScrolls(): Scrolls {
  const scrolls: Scrolls = {};
  for (const region of REGION_NAMES) scrolls[region] = placeOf(region);
  return scrolls;
}

function release(region: Region): void {
  held.delete(region);
  if (held.size === 0) contentWatcher.disconnect();
}

function hold(): void {
  for (const region of held.keys()) {
    const element = shownElement(region);
    if (!element) continue;
    const share = asked[region] ?? 0;
    element.scrollTop = Math.round(share * element.scrollHeight);
    held.set(region, element.scrollTop);
    // No content that comes later can move the top.
    if (share === 0 && !followsMark(region)) release(region);
  }
}

function needsHolding(region: Region, place: number | undefined): boolean {
  if (followsMark(region)) return place !== undefined;
  const share = place ?? 0;
  const isThere = share === shareOf(region) && (share === 0 || shownElement(region));
  return !isThere;
}

export function restoreScrolls(scrolls: Scrolls): void {
  for (const region of REGION_NAMES) {
    if (needsHolding(region, scrolls[region])) held.set(region, undefined);
    else if (followsMark(region)) release(region);
  }
  asked = scrolls;
  if (held.size > 0)
    contentWatcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  hold();
}

function releaseScrolled({ target }: Event): void {
  for (const [region, offset] of held) {
    const element = shownElement(region);
    if (element === target && element.scrollTop !== offset) release(region);
  }
}

/** What the user does may change a region's height, and must not then move it. */
function releaseShown(): void {
  for (const region of held.keys()) if (shownElement(region) || followsMark(region)) release(region);
}

export function followScrolls(): void {
  addEventListener("scroll", releaseScrolled, { capture: true });
  addEventListener("click", releaseShown, { capture: true });
  addEventListener("keydown", (event) => hasModifier(event) || releaseShown(), { capture: true });
}
