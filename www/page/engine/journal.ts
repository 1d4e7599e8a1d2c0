/** All that the worker has been told, so that a new one can be told the same. */

import type { Remote } from "comlink";
import { groupBy } from "../../shared/collections";
import { topFolder } from "../../shared/paths";
import { type Source, sizeOf, type WorkerApi } from "../../shared/protocol";

/** How many files go to the worker in one call. */
export const BATCH = 200;

export interface OpenFile extends Source {
  /** How many folders had been sealed when it came. A sealed folder sees only the files that came later. */
  sealsBefore: number;
}

/** The user's choice among the files of one name. */
export type Pick = [choice: string, path: string];

const files = new Map<string, OpenFile>();
let sealedFolders: string[] = [];
/** Oldest first. */
let picks: Pick[] = [];
let folderInFocus = "";

/** The open files, by path. */
export const openFiles: ReadonlyMap<string, Source> = files;

export function picksAmong(paths: string[]): Pick[] {
  const among = new Set(paths);
  return picks.filter(([, path]) => among.has(path));
}

export const isBlank = (): boolean => files.size === 0 && picks.length === 0 && sealedFolders.length === 0;

export const isSealed = (folder: string): boolean => sealedFolders.includes(folder);

/** The sealed folder that a file is in, or an empty name. */
export function sealedFolderOf(path: string): string {
  const folder = topFolder(path);
  return isSealed(folder) ? folder : "";
}

export function sizeOfPath(path: string): number {
  const source = files.get(path);
  return source ? sizeOf(source) : 0;
}

export function recordFile(source: Source): void {
  files.set(source.path, { ...source, sealsBefore: sealedFolders.length });
}

export const filesAt = (paths: string[]): OpenFile[] => paths.flatMap((path) => files.get(path) ?? []);

/** Returns whether a folder has been sealed since the file first came. */
export function recordReturn(file: OpenFile): boolean {
  files.set(file.path, { ...file, sealsBefore: Math.min(file.sealsBefore, sealedFolders.length) });
  return file.sealsBefore < sealedFolders.length;
}

export function recordRemoval(path: string): void {
  files.delete(path);
}

export function recordSeal(folder: string): void {
  sealedFolders.push(folder);
}

/** Returns whether that is news to the worker. */
export function recordFocus(folder: string): boolean {
  const isNews = folder !== folderInFocus;
  folderInFocus = folder;
  return isNews;
}

/** The pick that this one would take the place of. */
export function rivalOf([choice, path]: Pick): Pick | undefined {
  const folder = sealedFolderOf(path);
  return picks.find(([otherChoice, other]) => otherChoice === choice && sealedFolderOf(other) === folder);
}

/** An empty path undoes every pick for its choice. */
export function recordPick(pick: Pick): void {
  const [choice, path] = pick;
  if (!path) {
    picks = picks.filter(([other]) => other !== choice);
    return;
  }
  const rival = rivalOf(pick);
  picks = [...picks.filter((other) => other !== rival), pick];
}

export interface Contents {
  files: OpenFile[];
  sealedFolders: string[];
  picks: Pick[];
}

const BLANK: Contents = { files: [], sealedFolders: [], picks: [] };

export const contents = (): Contents => ({ files: [...files.values()], sealedFolders, picks });

export function startOver(from = BLANK): void {
  files.clear();
  for (const file of from.files) files.set(file.path, file);
  sealedFolders = [...from.sealedFolders];
  picks = from.picks;
  folderInFocus = "";
}

type Step = (api: Remote<WorkerApi>) => Promise<unknown>;

/** The calls that give these files to a worker. */
export function putting(sources: Source[]): Step[] {
  const steps: Step[] = [];
  for (let at = 0; at < sources.length; at += BATCH)
    steps.push((api) => api.put(sources.slice(at, at + BATCH)));
  return steps;
}

/** The calls that bring a new worker to where the last one was. */
export function replay(): Step[] {
  const steps: Step[] = [];
  const generations = groupBy(files.values(), ({ sealsBefore }) => sealsBefore);
  for (let seals = 0; seals <= sealedFolders.length; seals++) {
    steps.push(...putting(generations.get(seals) ?? []));
    const folder = sealedFolders[seals];
    if (folder !== undefined) steps.push((api) => api.ask("seal", [folder]));
  }
  for (const pick of picks) steps.push((api) => api.ask("prefer", pick));
  if (folderInFocus) steps.push((api) => api.ask("focus", [folderInFocus]));
  return steps;
}
