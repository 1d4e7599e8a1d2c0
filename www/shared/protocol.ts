/** What the page and its worker say to each other. */

import type {
  Address,
  Both,
  Comparison,
  Diff,
  ExportFormat,
  Look,
  MemberInfo,
  Query,
  Session,
  View,
} from "#core";

/** A file as the page keeps it: a handle, never its bytes. From these, a new worker can rebuild everything. */
export interface Source {
  path: string;
  /** The file, or the zip that holds it. */
  blob: Blob;
  member?: Member;
  /** The bytes of its path in the zip that it was in when it was shared, where they are not the path's UTF-8. */
  storedPath?: number[] | undefined;
  /** Whether it was met in a folder, and so is yet to be looked at as a zip or as litter. */
  isInFolder?: boolean | undefined;
  /** Why it cannot be read, if that is already known. */
  fault?: string | undefined;
  /** Whether it takes the place of the open file at its path, whatever that holds. */
  supersedes?: boolean;
  /** The same for all files of one folder or zip. A file without it is never taken for another's duplicate. */
  archive?: number | undefined;
  /** Tells apart the links that have brought files. */
  link?: string | undefined;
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

/** The fault of a file whose handle no longer works. */
export const CHANGED_ON_DISK = "it has changed on disk or been moved since it was opened. Drop it again";

export interface Added {
  /** Its path in the catalog. */
  path: string;
  /** What was open there before: nothing, the very same file, or one that has since changed on disk. */
  replaced: "nothing" | "same" | "changed";
}

/** What became of a file: it was added, or is to make way for a zip's members, or for none if it is litter. */
export type Outcome = Added | { members: Source[] };

/** What a worker says unasked. Any of it also shows that the worker is alive. */
export type WorkerNews = { news: "working" } | { news: "changed"; path: string };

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
  /** The same for every bundle of the same files, whatever its view. */
  filesDigest: string;
}

export interface Exported {
  file: Blob;
  /** Where it differs from what its sources hold. */
  notes: string[];
}

/** A method of the core's session that the page may call as it is. */
export type Question = Exclude<
  keyof Session,
  "free" | "add" | "addMember" | "addUnreadable" | "remove" | symbol
>;
export type Answer<Q extends Question> = ReturnType<Session[Q]>;

export type OnProgress = (done: number, total: number) => void | Promise<void>;

/** The open files beside another archive. They are the old one, unless the two are swapped. */
export interface DiffApi {
  /** Starts the other archive empty, in place of the last. */
  startOther(): void;
  /** Reads some of its files, after those that were sent before. */
  addOther(sources: Source[]): Promise<void>;
  diff(isSwapped: boolean, onProgress: OnProgress): Promise<Diff>;
  /** As `ask`, of the other archive. */
  askOther(question: Question, args: unknown[]): Promise<unknown>;
  compareAcross(isSwapped: boolean, paths: Both<string>): Promise<Comparison>;
  differenceAcross(isSwapped: boolean, addresses: Both<Address>): Promise<Answer<"difference">>;
}

export interface WorkerApi extends DiffApi {
  start(
    wasm: { core: ArrayBuffer; codecs: WasmSource },
    lock: string,
  ): Promise<Limits & { holdsLock: boolean }>;
  /** Draws a bundle's models and forgets them, so that the code for it is compiled. */
  rehearse(deflated: Blob): Promise<void>;
  /** Adds files. One that is already open, or has changed on disk, is replaced where it is. */
  add(sources: Source[]): Promise<Outcome[]>;
  /** Puts files at exactly their paths, in place of whatever is there. */
  put(sources: Source[]): Promise<void>;
  remove(paths: string[]): void;
  /** The members of a zip, or nothing if the file is not one. */
  unzip(source: Source): Promise<Source[] | undefined>;
  ask(question: Question, args: unknown[]): Promise<unknown>;
  /** As `ask`, but with a model's files read ahead. */
  view(address: Address, look: Look): Promise<View>;
  exportOne(format: ExportFormat, address: Address, look: Look): Promise<Exported>;
  /** Every picture or model as a zip, with how many it holds and the reasons for those that it lacks. */
  exportAll(
    format: ExportFormat,
    look: Look,
    onProgress: OnProgress,
  ): Promise<Exported & { count: number; skipped: string[] }>;
  /** The report to send, as one HTML page. */
  exportReport(): Promise<Blob>;
  pack(view: string, paths: string[]): Promise<Blob>;
  unpack(deflated: Blob): Promise<Bundle>;
  /** The start of each file's SHA-256, in hexadecimal; nothing for one that cannot be read. */
  fingerprints(paths: string[]): (string | undefined)[];
  /** The paths of the files that the rows of a list draw on. */
  needsOfRows(query: Query): string[];
  safeName(name: string): string;
}

export const sizeOf = (source: Source): number => source.member?.size ?? source.blob.size;

export const storedPathOf = (source: Source): number[] | undefined =>
  source.member?.storedPath ?? source.storedPath;
