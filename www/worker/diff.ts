/** The other archive of a diff. It has a catalog of its own, so no name in either is answered by the other. */

import {
  type Both,
  compareFiles,
  differenceAcross,
  isMacLitter,
  limits,
  nameAllowsZip,
  Pairing,
  Session,
} from "#core";
import { type DiffApi, type OnProgress, type Source, sizeOf } from "../shared/protocol";
import { moved } from "../shared/transfers";
import { addToSession, eachInTurn, prepareToDraw, session } from "./catalog";
import { reasonFor } from "./disk";
import { dropKeptBytes, keepBytes, likenessOf } from "./likeness";
import { showLife } from "./news";
import { host, readNow, sources } from "./store";
import { unzip } from "./zips";

/** How many files are read between reports of progress. */
const BATCH = 400;

interface Archive {
  session: Session;
  sources: Map<string, Source>;
}

let other: Archive | undefined;

function sourceAt({ sources }: Archive, path: string): Source {
  const source = sources.get(path);
  if (!source) throw new Error(`${path} is not open`);
  return source;
}

function bytesAt(archive: Archive, path: string): Uint8Array {
  const source = sourceAt(archive, path);
  if (sizeOf(source) > limits().fileBytes) throw new Error(`${path} is larger than the limit`);
  return readNow(source);
}

function otherArchive(): Archive {
  if (!other) throw new Error("No other archive is open.");
  return other;
}

/** The open files are the old archive, unless the two are swapped. */
function archives(isSwapped: boolean): Both<Archive> {
  const open = { session: session(), sources };
  return isSwapped ? { old: otherArchive(), new: open } : { old: open, new: otherArchive() };
}

async function inBatches<Item, Result>(
  items: Item[],
  onProgress: OnProgress,
  work: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let done = 0; done < items.length; done += BATCH) {
    showLife();
    void onProgress(done, items.length);
    results.push(...(await work(items.slice(done, done + BATCH))));
  }
  return results;
}

/** A file, or its members if it is a zip in a folder. */
async function unpacked(source: Source): Promise<Source[]> {
  if (!source.isInFolder) return [source];
  if (isMacLitter(source.path)) return [];
  if (!nameAllowsZip(source.path)) return [source];
  try {
    return (await unzip(source)) ?? [source];
  } catch (thrown) {
    if (thrown instanceof WebAssembly.RuntimeError) throw thrown;
    return [{ ...source, fault: reasonFor(source, thrown) }];
  }
}

const openOther: DiffApi["openOther"] = async (given, onProgress) => {
  const files: Source[][] = [];
  for (const source of given) files.push(await unpacked(source));
  const all = files.flat();
  if (all.length > limits().files) throw new Error("It has more files than the limit.");

  const archive: Archive = {
    session: new Session({ ...host, read: (path) => bytesAt(archive, path) }),
    sources: new Map(),
  };
  const addAll = (batch: Source[]): Promise<unknown[]> =>
    eachInTurn(batch, (source, content) => {
      archive.sources.set(addToSession(archive.session, source, content, source.path), source);
      if ("bytes" in content) keepBytes(source, content.bytes);
    });
  await inBatches(all, onProgress, addAll);
  other?.session.free();
  other = archive;
};

const diff: DiffApi["diff"] = async (isSwapped, onProgress) => {
  const { old: older, new: newer } = archives(isSwapped);
  const pairing = new Pairing(older.session, newer.session);
  try {
    const pairs = pairing.pairs().map(([oldPath, newPath]) => ({
      old: sourceAt(older, oldPath),
      new: sourceAt(newer, newPath),
    }));
    const likenesses = await inBatches(pairs, onProgress, (batch) => Promise.all(batch.map(likenessOf)));
    return pairing.diff(older.session, newer.session, likenesses);
  } finally {
    pairing.free();
    dropKeptBytes();
  }
};

const askOther: DiffApi["askOther"] = async (question, args) => {
  await prepareToDraw();
  const { session } = otherArchive();
  return Reflect.apply(session[question], session, args);
};

const compareAcross: DiffApi["compareAcross"] = async (isSwapped, paths) => {
  await prepareToDraw();
  const { old: older, new: newer } = archives(isSwapped);
  return compareFiles(paths.old, bytesAt(older, paths.old), paths.new, bytesAt(newer, paths.new), host);
};

const differenceOfPictures: DiffApi["differenceAcross"] = async (isSwapped, addresses) => {
  await prepareToDraw();
  const { old: older, new: newer } = archives(isSwapped);
  return moved(differenceAcross(older.session, addresses.old, newer.session, addresses.new));
};

export const diffApi: DiffApi = {
  openOther,
  diff,
  askOther,
  compareAcross,
  differenceAcross: differenceOfPictures,
};
