/** What links and saved pages hold: a view and files, packed by the core and deflated. */

import { limits, packBundle, type Query, unpackBundle } from "#core";
import { distinct } from "../shared/collections";
import { messageOf, overLimit } from "../shared/errors";
import { type Bundle, sizeOf } from "../shared/protocol";
import { deflate, inflate } from "../shared/streams";
import { session } from "./catalog";
import { digestOfBytes } from "./digests";
import { readOpenFile } from "./disk";
import { showLife } from "./news";
import { sources } from "./store";

const VERSION_BYTES = 1;
const LENGTH_BYTES = 4;
const ALL_ROWS = 2 ** 31;

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Where the files start in a bundle with this view. */
const startOfFiles = (view: string): number => VERSION_BYTES + LENGTH_BYTES + utf8(view).length;

function packedSize(view: string, paths: string[]): number {
  let size = startOfFiles(view);
  for (const path of paths) {
    const source = sources.get(path);
    size += 2 * LENGTH_BYTES + utf8(path).length + (source ? sizeOf(source) : 0);
  }
  return size;
}

function readOrExplain(path: string): Uint8Array {
  showLife();
  try {
    return readOpenFile(path);
  } catch (thrown) {
    if (thrown instanceof WebAssembly.RuntimeError) throw thrown;
    throw new Error(`${path} could not be read: ${messageOf(thrown)}.`);
  }
}

export async function pack(view: string, paths: string[]): Promise<Blob> {
  // What could not be opened again must not be written.
  const { bundleBytes } = limits();
  if (packedSize(view, paths) > bundleBytes) throw overLimit(bundleBytes);
  const packed = packBundle(view, paths, paths.map(readOrExplain));
  return deflate(new Blob([packed]));
}

export async function unpack(deflated: Blob): Promise<Bundle> {
  const inflated = await inflate(deflated, limits().bundleBytes).catch((thrown: unknown) => {
    throw thrown instanceof RangeError ? thrown : new Error("Its content is damaged.");
  });
  const packed = new Uint8Array(await inflated.arrayBuffer());
  const [view, files] = unpackBundle(packed);
  return {
    view,
    sources: files.map(([path, bytes]) => ({ path, blob: new Blob([bytes]) })),
    filesDigest: digestOfBytes(packed.subarray(startOfFiles(view))),
  };
}

export function needsOfRows(query: Query): string[] {
  const { rows } = session().list(query, 0, ALL_ROWS);
  const needs = rows.flatMap(({ kind, address }) => {
    showLife();
    // Most rows are these, and asking about each would cost more than all the rest.
    const needsOnlyItself = kind === "image" || kind === "slice";
    return needsOnlyItself ? [address.path] : session().needs(address);
  });
  return distinct(needs);
}
