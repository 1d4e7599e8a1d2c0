/** The other archive of a diff. It has a catalog of its own, so no name in either is answered by the other. */

import pLimit from "p-limit";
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
import type { DiffApi, OnProgress, Source } from "../shared/protocol";
import { moved } from "../shared/transfers";
import { addToSession, eachInTurn, prepareToDraw, session } from "./catalog";
import { reasonFor } from "./disk";
import { dropKeptBytes, keepBytes, likenessOf } from "./likeness";
import { showLife } from "./news";
import { bytesOf, host, sourceAt, sources } from "./store";
import { releaseZipOf, retainZipOf, unzip } from "./zips";

const PAIRS_PER_REPORT = 200;

interface Archive {
  session: Session;
  sources: Map<string, Source>;
}

let other: Archive | undefined;

function otherArchive(): Archive {
  if (!other) throw new Error("No other archive is open.");
  return other;
}

/** The open files are the old archive, unless the two are swapped. */
function archives(isSwapped: boolean): Both<Archive> {
  const open = { session: session(), sources };
  return isSwapped ? { old: otherArchive(), new: open } : { old: open, new: otherArchive() };
}

/** Every pair is queued at once, so that the reads never run dry. */
function likenessesOf(pairs: Both<Source>[], onProgress: OnProgress): Promise<(boolean | string)[]> {
  let done = 0;
  const judge = async (pair: Both<Source>): Promise<boolean | string> => {
    const likeness = await likenessOf(pair);
    showLife();
    if (++done % PAIRS_PER_REPORT === 0) void onProgress(done, pairs.length);
    return likeness;
  };
  return Promise.all(pairs.map(judge));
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

function startOther(): void {
  other?.session.free();
  other?.sources.forEach(releaseZipOf);
  dropKeptBytes();
  const archive: Archive = {
    session: new Session({ ...host, read: (path) => bytesOf(path, archive.sources) }),
    sources: new Map(),
  };
  other = archive;
}

async function addTo(archive: Archive, given: Source[]): Promise<void> {
  const unzipped: Source[][] = [];
  for (const source of given) unzipped.push(await unpacked(source));
  const files = unzipped.flat();
  if (archive.sources.size + files.length > limits().files)
    throw new Error("It has more files than the limit.");
  await eachInTurn(files, (source, content) => {
    showLife();
    archive.sources.set(addToSession(archive.session, source, content, source.path), source);
    retainZipOf(source);
    if ("bytes" in content) keepBytes(source, content.bytes);
  });
}

const batchesInTurn = pLimit(1);

const addOther: DiffApi["addOther"] = (given) => batchesInTurn(addTo, otherArchive(), given);

const diff: DiffApi["diff"] = async (isSwapped, onProgress) => {
  const { old: older, new: newer } = archives(isSwapped);
  const pairing = new Pairing(older.session, newer.session);
  try {
    const pairs = pairing.pairs().map(([oldPath, newPath]) => ({
      old: sourceAt(oldPath, older.sources),
      new: sourceAt(newPath, newer.sources),
    }));
    const likenesses = await likenessesOf(pairs, onProgress);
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
  return compareFiles(
    paths.old,
    bytesOf(paths.old, older.sources),
    paths.new,
    bytesOf(paths.new, newer.sources),
    host,
  );
};

const differenceOfPictures: DiffApi["differenceAcross"] = async (isSwapped, addresses) => {
  await prepareToDraw();
  const { old: older, new: newer } = archives(isSwapped);
  return moved(differenceAcross(older.session, addresses.old, newer.session, addresses.new));
};

export const diffApi: DiffApi = {
  startOther,
  addOther,
  diff,
  askOther,
  compareAcross,
  differenceAcross: differenceOfPictures,
};
