/** Reads files again through the handles that some browsers give. Only permission to read is ever asked for. */

import { isNamed, messageOf } from "../../shared/errors";
import { inFolder } from "../../shared/paths";
import type { Source } from "../../shared/protocol";
import type { Handle, Origin } from "./origins";

declare global {
  interface FileSystemHandle {
    requestPermission(options: typeof READING): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<Handle | null>;
  }
  interface Window {
    showDirectoryPicker?(options: typeof READING): Promise<FileSystemDirectoryHandle>;
  }
}

const READING = { mode: "read" } as const;
const FILES_AT_ONCE = 100;
/** The browser may be asking the user about a system folder, and nothing should wait for that. */
const PATIENCE_MS = 10_000;

/** To be called while the drop is being handled. */
export function handleOf(item: DataTransferItem): Origin["handle"] {
  const given = item.getAsFileSystemHandle?.().catch(() => undefined);
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([given, tooLate]).then((handle) => handle ?? undefined);
}

export const canPickHandle = "showDirectoryPicker" in window;

/** Nothing, if the user cancels. */
export async function pickHandle(): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await window.showDirectoryPicker?.(READING);
  } catch (thrown) {
    if (isNamed(thrown, "AbortError")) return undefined;
    throw thrown;
  }
}

/** Asks the user, unless they have said so already. The browser asks only straight after a click. */
export async function mayRead(handle: Handle): Promise<boolean> {
  const answer = await handle.requestPermission(READING).catch(() => "denied");
  return answer === "granted";
}

type Entry = [path: string, handle: FileSystemFileHandle];

async function collect(handle: Handle, path: string, entries: Entry[]): Promise<void> {
  if (handle.kind === "file") entries.push([path, handle]);
  else for await (const inner of handle.values()) await collect(inner, inFolder(path, inner.name), entries);
}

async function entriesOf(origin: Origin, handle: Handle): Promise<Entry[]> {
  const entries: Entry[] = [];
  await collect(handle, handle.kind === "file" ? origin.name : origin.path, entries);
  return entries;
}

export async function pathsThrough(origin: Origin, handle: Handle): Promise<Set<string>> {
  const entries = await entriesOf(origin, handle);
  return new Set(entries.map(([path]) => path));
}

async function sourceOf([path, handle]: Entry): Promise<Source> {
  try {
    return { path, blob: await handle.getFile(), isInFolder: true };
  } catch (thrown) {
    return { path, blob: new Blob(), fault: messageOf(thrown) };
  }
}

/** What an origin holds now, by path. */
export type Found = Map<string, Source>;

/** Throws if the origin is no longer there, or if `onProgress` does. */
export async function listThrough(
  origin: Origin,
  handle: Handle,
  onProgress: (done: number, total: number) => void,
): Promise<Found> {
  if (handle.kind === "file")
    return new Map([[origin.name, { path: origin.name, blob: await handle.getFile() }]]);
  const entries = await entriesOf(origin, handle);
  const found: Found = new Map();
  for (let at = 0; at < entries.length; at += FILES_AT_ONCE) {
    onProgress(at, entries.length);
    const sources = await Promise.all(entries.slice(at, at + FILES_AT_ONCE).map(sourceOf));
    for (const source of sources) found.set(source.path, source);
  }
  return found;
}
