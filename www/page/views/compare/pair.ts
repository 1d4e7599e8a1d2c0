import type { Address, View } from "#core";
import { plain } from "../../text";

/** The two files or parts that are compared. */
export interface Pair {
  left: Address;
  right: Address;
}

export const labelOf = ({ path, part }: Address): string =>
  plain(part ? `${path} ${part.replace(":", " ")}` : path);

export const hasPicture = ({ body }: View): boolean => body.type !== "sheet" && body.type !== "nothing";

/** A model or a gauge is compared whole, whichever of its parts is selected. */
export function subjectOf({ body, row }: View): Address {
  const isDrawnWhole = body.type === "object" || body.type === "gauge";
  return isDrawnWhole ? { path: row.address.path } : row.address;
}
