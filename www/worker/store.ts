/** The open files' bytes, read again whenever the core asks for them. */

import { decodePicture, encodePng } from "#codecs";
import { type Host, identify, limits } from "#core";
import { type Source, sizeOf } from "../shared/protocol";
import { needCodecs } from "./modules";
import { readBlob } from "./reads";
import { readMember } from "./zips";

export const sources = new Map<string, Source>();

export function readNow({ blob, member, fault }: Source, most = Number.POSITIVE_INFINITY): Uint8Array {
  if (fault) throw new Error(fault);
  if (member) return readMember(blob, member, most);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
}

async function read(source: Source, most = Number.POSITIVE_INFINITY): Promise<Uint8Array> {
  if (source.member) await needCodecs();
  if (source.member || source.fault) return readNow(source, most);
  const wanted = most < source.blob.size ? source.blob.slice(0, most) : source.blob;
  return readBlob(wanted);
}

const NOTHING = new Uint8Array();
let bounds: ReturnType<typeof limits> | undefined;

/** All of a file that the core reads, and only the start of any other. Nothing, if it is over the limit. */
export async function readNeeded(source: Source): Promise<Uint8Array> {
  bounds ??= limits();
  const [, isClaimed] = identify(source.path, NOTHING);
  if (!isClaimed) {
    const head = await read(source, bounds.headBytes);
    if (head.length === sizeOf(source)) return head;
    const [, needsWholeFile] = identify(source.path, head);
    if (!needsWholeFile) return head;
  }
  return sizeOf(source) > bounds.fileBytes ? NOTHING : read(source);
}

export function sourceAt(path: string, among: Map<string, Source>): Source {
  const source = among.get(path);
  if (!source) throw new Error(`${path} is not open`);
  return source;
}

export function bytesOf(path: string, among = sources): Uint8Array {
  const source = sourceAt(path, among);
  if (sizeOf(source) > limits().fileBytes) throw new Error(`${path} is larger than the limit`);
  return readNow(source);
}

export const host = {
  read: bytesOf,
  decode: decodePicture,
  decodesGifAndTiff: true,
  encodePng,
} satisfies Host;
