/** Reads what follows the `#` of a link. */

import type { Address } from "#core";
import { fromBase64 } from "../base64";
import { grouped } from "../text";
import { webAddress } from "./hosted";
import { LINK_VERSION } from "./stored";

export interface Fragment {
  bundle: Blob | undefined;
  /** What a link that was written by hand opens. */
  address: Address | undefined;
  /** A file or zip to fetch. */
  url: URL | undefined;
}

function cutShort(arrived: number, sent: number): Error {
  const counts =
    arrived && sent ? `: ${grouped(arrived)} of its ${grouped(sent)} characters of data arrived` : "";
  return new Error(
    `It was cut short${counts}. Chat programs do that to long links; ask for a short link or a saved page.`,
  );
}

function bundleOf(fields: URLSearchParams): Blob | undefined {
  const data = fields.get("d") ?? "";
  const length = Number(fields.get("n"));
  const isEmpty = !data && !fields.has("url");
  if (isEmpty || data.length < length) throw cutShort(data.length, length);
  if (!data) return undefined;
  try {
    // Punctuation that followed the link in a message is not part of it.
    return fromBase64(data.slice(0, length || undefined));
  } catch {
    throw new Error("Its content is damaged.");
  }
}

function hostedAt(text: string): URL {
  const url = webAddress(text);
  if (!url) throw new Error("It names something that is not a web address.");
  return url;
}

export function readFragment(fields: URLSearchParams): Fragment {
  const version = fields.get("v") || LINK_VERSION;
  if (version !== LINK_VERSION)
    throw new Error(`It has format version ${version.slice(0, 8)}, which needs a newer Texeltrace.`);
  const path = fields.get("open");
  const url = fields.get("url");
  return {
    bundle: bundleOf(fields),
    address: path ? { path, part: fields.get("part") ?? "" } : undefined,
    url: url === null ? undefined : hostedAt(url),
  };
}
