import type { Fact } from "#core";
import { decimals } from "../../text";

/** From numbers that run from 0 to 1. One number is a grey. */
export function cssColour(numbers: number[]): string {
  const [red = 0, green = red, blue = red] = numbers;
  return `color(srgb ${red} ${green} ${blue})`;
}

export const colourFact = (label: string, numbers: number[]): Fact => ({
  label,
  value: decimals(numbers),
  colour: cssColour(numbers),
});

/** Whether it could change a pixel by half a level of 255. */
export const isVisible = (numbers: number[]): boolean => numbers.some((number) => Math.abs(number) > 0.002);
