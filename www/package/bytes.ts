/** Whether two arrays hold the same bytes. */
export function sameBytes(one: Uint8Array, other: Uint8Array | undefined): boolean {
  if (one.length !== other?.length) return false;
  // A plain loop is many times as fast as `every`.
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}
