export const clamp = (number: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, number));

/** A length for CSS. */
export const percent = (part: number, whole = 1): string => `${(100 * part) / whole}%`;
