export const clamp = (number: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, number));
