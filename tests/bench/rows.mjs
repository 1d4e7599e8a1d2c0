// Rows of the table, and how figures are written.

export const figure = (number) => number.toLocaleString("en-GB", { maximumSignificantDigits: 3 });
export const count = (number) => number.toLocaleString("en-GB");
export const times = (ratio) => `${ratio.toFixed(ratio < 0.1 ? 3 : ratio < 10 ? 2 : 1)}×`;
export const milliseconds = (seconds) => `${figure(seconds * 1000)} ms`;
export const megabytes = (bytes) => `${figure(bytes / 1e6)} MB`;
export const rate = (amount, unit) => (seconds) => `${figure(amount / seconds / 1e6)} ${unit}/s`;
export const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);

function row({ work, ours, peer, theirs, show = milliseconds }, ratio, target, met) {
  return {
    work,
    ours: show(ours),
    peer,
    theirs: show(theirs),
    ratio: times(ratio),
    target,
    met,
  };
}

/** We must be `least` times as fast. `ours` and `theirs` are costs, which `show` puts into words. */
export function faster(least, result) {
  const ratio = result.theirs / result.ours;
  return row(result, ratio, `${least}× as fast`, ratio >= least);
}

/** We may cost at most `most` times as much. */
export function within(most, result) {
  const ratio = result.ours / result.theirs;
  return row(result, ratio, `within ${most}×`, ratio <= most);
}
