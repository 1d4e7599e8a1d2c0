/** SHA-256 from a library, since a page served over plain HTTP has no `crypto.subtle`. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { limits } from "#core";
import { type Source, sizeOf } from "../shared/protocol";
import { reportIfChanged } from "./disk";
import { showLife } from "./news";
import { readNow, sources } from "./store";

/** How much of a digest a link holds. */
const FINGERPRINT_DIGITS = 16;

const known = new WeakMap<Source, string>();

export const digestOfBytes = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));

/** Nothing, for a file that cannot be read. */
export function digestOf(source: Source): string | undefined {
  if (sizeOf(source) > limits().fileBytes) return undefined;
  showLife();
  try {
    const digest = known.get(source) ?? digestOfBytes(readNow(source));
    known.set(source, digest);
    return digest;
  } catch (thrown) {
    if (thrown instanceof WebAssembly.RuntimeError) throw thrown;
    return undefined;
  }
}

function fingerprint(path: string): string | undefined {
  const source = sources.get(path);
  if (!source) return undefined;
  const digest = digestOf(source);
  if (!digest) reportIfChanged(source);
  return digest?.slice(0, FINGERPRINT_DIGITS);
}

export const fingerprints = (paths: string[]): (string | undefined)[] => paths.map(fingerprint);
