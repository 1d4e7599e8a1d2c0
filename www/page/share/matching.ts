/** Finds, among the open files, the ones that a link names by path and hash. */

import { distinct, groupBy } from "../../shared/collections";
import { fileName, inFolder } from "../../shared/paths";
import { call } from "../engine";
import { openFiles, sizeOfPath } from "../engine/journal";
import type { Need } from "./stored";

export interface Copy {
  path: string;
  /** Whether it has the sender's bytes, and not only the name. */
  isSame: boolean;
}

const nameKey = (path: string): string => fileName(path).toLowerCase();

/** Open files of a need's name, likeliest first: at the very path, then ending in it, then the rest. */
function rankNamesakes(need: Need, namesakes: string[], folder: string): string[] {
  const ending = `/${need.path.toLowerCase()}`;
  const exact = namesakes.filter((path) => path === inFolder(folder, need.path));
  const endingAlike = namesakes.filter((path) => `/${path.toLowerCase()}`.endsWith(ending));
  return distinct([...exact, ...endingAlike, ...namesakes]);
}

/** The files of a size that some need has, by their fingerprint. */
async function byFingerprint(paths: string[], needs: Need[]): Promise<Map<string | undefined, string[]>> {
  const sizes = new Set(needs.map(({ size }) => size));
  const candidates = paths.filter((path) => sizes.has(sizeOfPath(path)));
  const hashes = await call((api) => api.fingerprints(candidates));
  const hashOf = new Map(candidates.map((path, at) => [path, hashes[at]]));
  return groupBy(candidates, (path) => hashOf.get(path));
}

/** By the sender's path, the open file that is each need or stands for it. Those in `folder` are preferred. */
export async function findCopies(needs: Need[], folder: string): Promise<Map<string, Copy>> {
  const paths = [...openFiles.keys()];
  const byName = groupBy(paths, nameKey);
  const namesakesOf = (need: Need): string[] =>
    rankNamesakes(need, byName.get(nameKey(need.path)) ?? [], folder);
  const copies = new Map<string, Copy>();

  const names = distinct(needs.map(({ path }) => nameKey(path)));
  const namesakes = await byFingerprint(
    names.flatMap((name) => byName.get(name) ?? []),
    needs,
  );
  for (const need of needs) {
    const identical = new Set(namesakes.get(need.hash));
    const path = namesakesOf(need).find((namesake) => identical.has(namesake));
    if (path !== undefined) copies.set(need.path, { path, isSame: true });
  }

  // Only for what is left are files of other names read.
  const unmatched = needs.filter(({ path }) => !copies.has(path));
  const renamed = await byFingerprint(paths, unmatched);
  for (const need of unmatched) {
    const identical = renamed.get(need.hash)?.[0];
    const path = identical ?? namesakesOf(need)[0];
    if (path !== undefined) copies.set(need.path, { path, isSame: identical !== undefined });
  }
  return copies;
}
