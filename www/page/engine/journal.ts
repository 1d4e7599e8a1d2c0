/** All that the worker has been told, so that a new one can be told the same. */

import { signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { StoredPick, Workspace as WorkspaceFile } from "#core";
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

/** A workspace file as the core writes it, with every list. */
export type Workspace = Required<WorkspaceFile>;

export const NO_CHOICES: Workspace = {
  texeltraceWorkspace: 1,
  marks: [],
  substitutes: [],
  picks: [],
  palettes: [],
};

const files = new Map<string, OpenFile>();
let sealedFolders: string[] = [];
let folderInFocus = "";
let changes = 0;

/** Rises with each change to the files or the seals. */
export const changeCount = (): number => changes;

/** The open files, by path. */
export const openFiles: ReadonlyMap<string, Source> = files;

/** The worker's marks and choices. To change them, see `notes/workspace.ts`. */
export const workspace = signal<Workspace>(NO_CHOICES);

export const fileOf = (stored: Workspace): Uint8Array => new TextEncoder().encode(JSON.stringify(stored));

export const isBlank = (): boolean =>
  files.size === 0 && workspace.peek().picks.length === 0 && sealedFolders.length === 0;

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
  changes++;
  files.set(source.path, { ...source, sealsBefore: sealedFolders.length });
}

export const filesAt = (paths: string[]): OpenFile[] => paths.flatMap((path) => files.get(path) ?? []);

/** Returns whether a folder has been sealed since the file first came. */
export function recordReturn(file: OpenFile): boolean {
  changes++;
  files.set(file.path, { ...file, sealsBefore: Math.min(file.sealsBefore, sealedFolders.length) });
  return file.sealsBefore < sealedFolders.length;
}

export function recordRemoval(path: string): void {
  changes++;
  files.delete(path);
}

export function recordSeal(folder: string): void {
  changes++;
  sealedFolders.push(folder);
}

/** Returns whether that is news to the worker. */
export function recordFocus(folder: string): boolean {
  const isNews = folder !== folderInFocus;
  folderInFocus = folder;
  return isNews;
}

export interface Contents {
  files: OpenFile[];
  sealedFolders: string[];
  picks: StoredPick[];
}

const BLANK: Contents = { files: [], sealedFolders: [], picks: [] };

export function contents(): Contents {
  return { files: [...files.values()], sealedFolders, picks: workspace.peek().picks };
}

/** Marks, substitutes and palettes stay: they are the user's work, and wait for their files to come back. */
export function startOver(from = BLANK): void {
  changes++;
  files.clear();
  for (const file of from.files) files.set(file.path, file);
  sealedFolders = [...from.sealedFolders];
  workspace.value = { ...workspace.peek(), picks: from.picks };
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
  const choices = fileOf(workspace.peek());
  steps.push((api) => api.ask("setWorkspace", [choices]));
  if (folderInFocus) steps.push((api) => api.ask("focus", [folderInFocus]));
  return steps;
}
