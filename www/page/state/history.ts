/**
 * Writes the browser's history, within its ration. Safari throws at the 100th call in 30 seconds, and
 * others throw or ignore calls later on. A step takes two calls, so at most 48 are written in that time.
 */

const BURST_STEPS = 18;
const STEPS_PER_SECOND = 1;

let stepsLeft = BURST_STEPS;
let countedAt = performance.now();

function takeStep(): boolean {
  const now = performance.now();
  const earned = ((now - countedAt) / 1000) * STEPS_PER_SECOND;
  stepsLeft = Math.min(BURST_STEPS, stepsLeft + earned);
  countedAt = now;
  if (stepsLeft < 1) return false;
  stepsLeft--;
  return true;
}

/** Records a step from one view to another. Past the ration, Back skips the view that was left. */
export function recordStep(from: object, to: object): void {
  if (!takeStep()) return;
  // The camera and the zoom change too often to be written at any time but on leaving.
  history.replaceState(from, "");
  history.pushState(to, "");
}

/** Takes a link out of the address, so that a reload does not open it again. */
export function forgetLink(): void {
  if (location.hash || history.state) history.replaceState(null, "", location.href.replace(/#.*/s, ""));
}
