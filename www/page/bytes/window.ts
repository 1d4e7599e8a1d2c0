import { ask } from "../engine";
import { revision } from "../state/catalog";
import { useAnswer } from "../widgets/hooks";

/** Bytes are fetched in chunks of this size: one before those on screen, and three from there on. */
const CHUNK = 4096;

/** Gives `length` bytes at an offset, or as many of them as are at hand. */
export type BytesAt = (offset: number, length: number) => Uint8Array;

/** A window on a file that stays in the worker, around the first byte on screen. */
export function useBytesNear(file: string, first: number): BytesAt {
  const start = Math.max(0, Math.floor(first / CHUNK) - 1) * CHUNK;
  const load = async () => ({ start, bytes: await ask("bytes", file, start, 4 * CHUNK) });
  const { value: loaded } = useAnswer(load, [file, start, revision.value]);
  return (offset, length) => {
    if (!loaded || offset < loaded.start) return new Uint8Array();
    return loaded.bytes.subarray(offset - loaded.start, offset - loaded.start + length);
  };
}
