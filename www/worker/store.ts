/** The open files' bytes, read again whenever the core asks for them. */

import { decodePicture, Zip } from "#codecs";
import { type Host, identify, limits } from "#core";
import { type Source, sizeOf } from "../shared/protocol";
import { needCodecs } from "./modules";

export const sources = new Map<string, Source>();
const zips = new Map<number, Zip>();

export function zipOf(id: number, blob: Blob): Zip {
  const zip = zips.get(id) ?? new Zip(blob);
  zips.set(id, zip);
  return zip;
}

export function readNow({ blob, member, fault }: Source, most = Number.POSITIVE_INFINITY): Uint8Array {
  if (fault) throw new Error(fault);
  if (member) return zipOf(member.zip, blob).read(member.index, most);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
}

async function read(source: Source, most = Number.POSITIVE_INFINITY): Promise<Uint8Array> {
  if (source.member) await needCodecs();
  if (source.member || source.fault) return readNow(source, most);
  return new Uint8Array(
    await (most < source.blob.size ? source.blob.slice(0, most) : source.blob).arrayBuffer(),
  );
}

const NOTHING = new Uint8Array();
let bounds: ReturnType<typeof limits> | undefined;

/** All of a file that the core reads, and only the start of any other. Nothing, if it is over the limit. */
export async function readNeeded(source: Source): Promise<Uint8Array> {
  bounds ??= limits();
  const [, isClaimed] = identify(source.path, NOTHING);
  if (!isClaimed) {
    const head = await read(source, sizeOf(source) > bounds.headBytes ? bounds.headBytes : undefined);
    if (head.length === sizeOf(source) || !identify(source.path, head)[1]) return head;
  }
  return sizeOf(source) > bounds.fileBytes ? NOTHING : read(source);
}

export function bytesOf(path: string): Uint8Array {
  const source = sources.get(path);
  if (!source) throw new Error(`${path} is not open`);
  if (sizeOf(source) > limits().fileBytes) throw new Error(`${path} is larger than the limit`);
  return readNow(source);
}

export const host: Host = { read: bytesOf, decode: decodePicture };
