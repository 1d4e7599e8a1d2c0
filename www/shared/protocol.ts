/** What the page and its worker say to each other. */

import type { Address, Look, MemberInfo, Session } from "#core";

/** A file as the page keeps it: a handle, never its bytes. From these, a new worker can rebuild everything. */
export interface Source {
  path: string;
  /** The file, or the zip that holds it. */
  blob: Blob;
  member?: Member;
  /** Whether it was met in a folder, and so is yet to be looked at as a zip or as litter. */
  isInFolder?: boolean;
  /** Why it cannot be read, if that is already known. */
  fault?: string;
}

/** A zip that was dropped or met in a folder, and the folder in which its members' paths start. */
export interface ZipFile {
  id: string;
  /** How the core recognised it. */
  packing: string;
  folder: string;
}

/** A file at any depth in a zip, and its position in that zip's listing. */
export interface Member extends MemberInfo {
  zip: ZipFile;
  index: number;
}

/**
 * A file's path in the catalog; nothing, where the very same file is already open; or the files to add
 * in its place, which are a zip's members, or none for litter.
 */
export type Added = string | undefined | Source[];

/** A wasm module: its URL, or its deflated bytes in the one-file page. */
export type WasmSource = string | Blob;

export interface Limits {
  headBytes: number;
  fileBytes: number;
  files: number;
  bundleBytes: number;
}

export interface Bundle {
  view: string;
  sources: Source[];
}

export type Question = Exclude<
  keyof Session,
  "free" | "add" | "addMember" | "addUnreadable" | "remove" | symbol
>;
export type Answer<Q extends Question> = ReturnType<Session[Q]>;

export interface WorkerApi {
  start(
    wasm: { core: ArrayBuffer; codecs: WasmSource },
    lock: string,
  ): Promise<Limits & { holdsLock: boolean }>;
  add(sources: Source[]): Promise<Added[]>;
  remove(paths: string[]): void;
  /** The members of a zip, or nothing if the file is not one. */
  unzip(source: Source): Promise<Source[] | undefined>;
  ask(question: Question, args: unknown[]): Promise<unknown>;
  png(address: Address, look: Look): Promise<Blob>;
  /** Every picture as a zip, with the reasons for those that could not be drawn. */
  pngZip(
    proceed: (done: number, total: number) => Promise<boolean>,
  ): Promise<{ zip: Blob; skipped: string[] } | undefined>;
  pack(view: string, paths: string[]): Promise<Blob>;
  unpack(deflated: Blob): Promise<Bundle>;
  /** The start of a file's SHA-256, in hexadecimal. */
  fingerprint(path: string): Promise<string>;
  safeName(name: string): string;
}

/** The name of the error with which a worker refuses calls once its wasm has trapped. */
export const STOPPED = "WorkerStopped";
/** The name of the error from the call that trapped. Its message is the file's path, if one is to blame. */
export const TRAPPED = "WorkerTrapped";

/** Only an error's name and message cross between the worker and the page. */
export const namedError = (name: string, message = ""): Error => Object.assign(new Error(message), { name });

export const sizeOf = (source: Source): number => source.member?.size ?? source.blob.size;
