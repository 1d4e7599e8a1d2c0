/** Numbers and names as the page writes them. */

import type { Address, Row } from "#core";
import { fileName } from "../shared/paths";

export { keyOf } from "../shared/addresses";

const grouping = new Intl.NumberFormat("en-GB");

export const grouped = (number: number): string => grouping.format(number);

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const decimals = (numbers: readonly number[]): string =>
  numbers.map((number) => Number(number.toFixed(4))).join(", ");

export const hex = (number: number, digits: number): string =>
  number.toString(16).toUpperCase().padStart(digits, "0");

export function fileSize(bytes: number): string {
  if (bytes < 10_000) return counted(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** How many names a sentence holds. */
export const FEW_NAMES = 4;

/** The first few names, and how many more there are. */
export function someOf(names: string[]): string {
  const first = names.slice(0, FEW_NAMES).join(", ");
  return names.length > FEW_NAMES ? `${first} and ${grouped(names.length - FEW_NAMES)} more` : first;
}

/** `missing-map` as `missing map`. */
export const spaced = (keyword: string): string => keyword.replaceAll("-", " ");

/** A name with anything that would hide or reorder its letters made visible. */
export const plain = (name: string): string => name.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");

/** What a row is. A model's reference to a material stands for the model. */
export const kindOf = ({ kind, name }: Row): string =>
  kind === "reference" ? "model" : kindBeside(kind, name);

/** What an address names, in a few words. */
export function nameOf({ path, part }: Address): string {
  const file = fileName(path);
  return part ? `${part.replace(/\d*:/, " ")} of ${file}` : file;
}

/** A part's name without its kind, or else the file's. */
export const ownName = ({ path, part }: Address): string =>
  part ? part.slice(part.indexOf(":") + 1) : fileName(path);

/** A kind to write beside a name. A numbered part's name, such as `slice 0`, says it already. */
export const kindBeside = (kind: string, name: string): string =>
  name.replace(/ \d+$/, "") === kind && name !== kind ? "" : kind;
