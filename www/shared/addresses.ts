import type { Address } from "#core";

/** The same text for equal addresses. */
export const keyOf = (address: Address | undefined): string =>
  address ? `${address.path}\0${address.part ?? ""}` : "";
