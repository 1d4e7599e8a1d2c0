/** The `texeltrace` npm package: the same core as the page and the command line, for browsers, workers and Node. */

import { sameBytes } from "./bytes.js";
import { decodePicture, encodePng, hasCodecs, requireInit } from "./modules.js";
import type {
  Address,
  Chain,
  Decisions,
  Description,
  Diff,
  Fact,
  Finding,
  Lack,
  Look,
  Mark,
  Mesh,
  Morph,
  Overview,
  Pixels,
  Query,
  Report,
  Row,
  Structure,
} from "./wasm/core.js";
import * as core from "./wasm/core.js";

export { init, initCodecs } from "./modules.js";

export type {
  Address,
  Chain,
  ChainSummary,
  Change,
  ChangedChain,
  ChangedFile,
  ChangedPicture,
  Comparison,
  Decision,
  Decisions,
  Description,
  Diff,
  Fact,
  Field,
  Finding,
  ItemSummary,
  Lack,
  Link,
  Look,
  Mark,
  Mesh,
  MeshLayer,
  MeshSurface,
  MissingMap,
  MissingObject,
  Morph,
  Overview,
  Pixels,
  Query,
  Report,
  Row,
  Status,
  Structure,
  Workspace,
} from "./wasm/core.js";

export type Bytes = ArrayBuffer | ArrayBufferView;

export interface ParseOptions {
  /** The frame at which a scene's items are placed. The default is its first. */
  frame?: number;
}

export interface DecodeOptions {
  /** A BSL's slice type: 0 to 5, 7 or "rgb444", 8 or "rgba4444". The rest are diagnostic readings. */
  slice?:
    | number
    | `${number}`
    | "rgb444"
    | "rgba4444"
    | "pad-rgb"
    | "ega"
    | "stored-alpha"
    | "no-alpha"
    | undefined;
}

export interface MeshOptions {
  /** The level of detail, from 0, the finest. */
  level?: number | undefined;
  /** How many times a cage is subdivided, up to 6. The default, 0, is the cage itself. */
  subdivision?: number | undefined;
  /** Morph maps by name, each with an amount of which 1 is the whole. */
  morphs?: Morph[] | undefined;
  /** In a Division model, whether v runs the other way than is guessed. */
  flipV?: boolean | undefined;
  /** In a Division model, whether the other side of each face is its front. */
  flipFronts?: boolean | undefined;
}

export interface CatalogOptions {
  /**
   * Decodes a PNG, JPEG or BMP, in place of the package's own codecs. With neither, chains report such images as
   * unreadable.
   */
  decode?: (file: Uint8Array) => Pixels;
}

export interface GlbOptions extends Pick<Look, "level" | "size" | "shaping"> {
  /** Is told of each thing that is damaged, missing or approximated, or that glTF cannot hold. */
  onNote?: (note: string) => void;
}

function asUint8Array(bytes: Bytes): Uint8Array {
  requireInit();
  if (bytes instanceof Uint8Array) return bytes;
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (typeof bytes?.byteLength === "number") return new Uint8Array(bytes);
  throw new TypeError("texeltrace: a file must be an ArrayBuffer or a typed array.");
}

/** What `texeltrace inspect --json` gives. A damaged or foreign file yields findings, not an exception. */
export function parse(bytes: Bytes, name = "", { frame }: ParseOptions = {}): Description {
  return JSON.parse(core.describeJson(asUint8Array(bytes), name, frame));
}

/** Decodes a BSL, VTX, PCX, TGA, SGI or ILBM file to RGBA that the caller owns. Throws if it has no pixels to give. */
export function decode(bytes: Bytes, name = "", { slice }: DecodeOptions = {}): Pixels {
  return core.decode(asUint8Array(bytes), name, String(slice ?? ""));
}

/**
 * Reads a LightWave object, or the finest level of a Division model, and triangulates it. A cage is left as it is,
 * unless `subdivision` gives a level.
 */
export function mesh(bytes: Bytes, name = "", options: MeshOptions = {}): Mesh {
  const { level = 0, subdivision = 0, morphs = [], flipV = false, flipFronts = false } = options;
  return core.mesh(asUint8Array(bytes), name, { subdivision, morphs, flipV, flipFronts }, level);
}

/** A set of files and the chains between them. A target is an address, a file's path, or `library:material`. */
export class Catalog {
  readonly #files = new Map<string, Uint8Array>();
  /** For each path that was given to `add`, the paths that its files got. */
  readonly #placed = new Map<string, string[]>();
  readonly #host: core.Host;
  readonly #session: core.Session;

  constructor({ decode }: CatalogOptions = {}) {
    requireInit();
    const own = hasCodecs() && { decode: decodePicture, decodesGifAndTiff: true };
    this.#host = {
      ...(decode ? { decode } : own),
      encodePng,
      read: (path) => this.#files.get(path) ?? new Uint8Array(),
    };
    this.#session = new core.Session(this.#host);
  }

  /**
   * Adds a file, which must not be changed afterwards. Returns its path: `copy 2/…` if another file has
   * `path`. The same bytes are added only once under one path.
   */
  add(path: string, bytes: Bytes): string {
    const file = asUint8Array(bytes);
    const earlier = this.#placed.get(path) ?? [];
    const duplicate = earlier.find((other) => sameBytes(file, this.#files.get(other)));
    if (duplicate !== undefined) return duplicate;

    const placed = this.#session.add(path, file, file.length);
    this.#files.set(placed, file);
    if (!earlier.includes(placed)) earlier.push(placed);
    this.#placed.set(path, earlier);
    return placed;
  }

  /** Removes a file, and returns whether it was there. */
  remove(path: string): boolean {
    this.#files.delete(path);
    return this.#session.remove(path);
  }

  /** Prefers the file at `path` among the candidates of a link with this `choice`. */
  prefer(choice: string, path: string): void {
    this.#session.prefer(choice, path);
  }

  /** Marks a target, or one of the report's findings. Without a mark, its note goes too. */
  mark(on: Address | Finding | string, mark: Mark | undefined, note = ""): void {
    if (typeof on === "string" || "path" in on) this.#session.mark(this.#address(on), mark, note);
    else this.#session.markFinding(on.file, on.offset, on.message, mark, note);
  }

  /** Uses an image, a slice or an object wherever `name` is missing, or without one, stops doing so. */
  substitute(missing: Lack, name: string, target?: Address | string): void {
    this.#session.substitute(missing, name, target === undefined ? undefined : this.#address(target));
  }

  /** Shows the indexed image at `path` in the palette of the image at `lender`, or without one, in its own. */
  applyPalette(path: string, lender?: string): void {
    this.#session.applyPalette(path, lender);
  }

  /** The workspace file: every mark, substitute, pick and palette. */
  workspace(): string {
    return this.#session.workspaceJson();
  }

  /** Adds what a workspace file has. The catalog's own marks and choices prevail. Throws if the file is damaged. */
  mergeWorkspace(file: Bytes | string): void {
    this.#session.mergeWorkspace(
      typeof file === "string" ? new TextEncoder().encode(file) : asUint8Array(file),
    );
  }

  /** Every mark and choice in words, and what has come of it. */
  decisions(): Decisions {
    return this.#session.decisions();
  }

  /** The verdict, counts, missing maps, and findings folded by cause. */
  overview(): Overview {
    return this.#session.overview();
  }

  /** What `texeltrace check --json` gives. */
  report(): Report {
    return JSON.parse(this.#session.reportJson());
  }

  /** What `texeltrace check --html` writes: one page to send. Its thumbnails need the codecs. */
  reportHtml(): string {
    return this.#session.reportHtml();
  }

  /** The files and parts that a query finds, such as `{ text: "skin" }` or `{ usedBy: address }`. */
  find(query: Query): Row[] {
    return this.#session.list(query, 0, 2 ** 31).rows;
  }

  /** The chains that start at a target, link by link. */
  chains(target: Address | string): Chain[] {
    return this.#session.chains(this.#address(target));
  }

  /** An image, a slice, a gauge, or a material's texture as the material colours it. */
  picture(target: Address | string, look: Look = {}): Pixels {
    return this.#session.picture(this.#address(target), look);
  }

  /** A model as binary glTF, with its layers baked. Throws if it has no geometry. */
  glb(target: Address | string, { onNote, ...look }: GlbOptions = {}): Uint8Array<ArrayBuffer> {
    const { bytes, notes } = this.#session.glb(this.#address(target), look);
    for (const note of notes) onNote?.(note);
    return bytes;
  }

  /** How one pixel of a flat picture came to be. */
  trace(target: Address | string, x: number, y: number, look: Look = {}): Fact[] {
    return this.#session.trace(this.#address(target), look, x, y);
  }

  /** Every field of a file, with its bytes. */
  structure(path: string): Structure {
    return JSON.parse(this.#session.structureJson(path));
  }

  /** What `texeltrace diff --json` gives, with this as the old archive. Neither catalog is changed. */
  diff(newer: Catalog): Diff {
    if (newer === this) throw new TypeError("texeltrace: a diff needs two catalogs.");
    const pairing = new core.Pairing(this.#session, newer.#session);
    const likenesses = pairing
      .pairs()
      .map(([oldPath, newPath]) => sameBytes(this.#host.read(oldPath), newer.#host.read(newPath)));
    const diff = pairing.diff(this.#session, newer.#session, likenesses);
    pairing.free();
    for (const file of diff.details) {
      const oldBytes = this.#host.read(diff.roots.old + file.paths.old);
      const newBytes = newer.#host.read(diff.roots.new + file.paths.new);
      file.comparison = core.compareFiles(file.paths.old, oldBytes, file.paths.new, newBytes, newer.#host);
    }
    return diff;
  }

  /** Releases the catalog's memory now, instead of when it is collected. */
  free(): void {
    this.#files.clear();
    this.#placed.clear();
    this.#session.free();
  }

  #address(target: Address | string): Address {
    if (typeof target !== "string") return target;
    const file = { path: target, part: "" };
    if (this.#files.has(target)) return file;
    return this.#session.material(target) ?? file;
  }
}
