/** Loads the package's two wasm modules: the core, and the codecs for PNG, JPEG and their like. */

import instantiateCodecs, * as codecs from "./wasm/codecs.js";
import instantiateCore, { type InitInput, type Pixels } from "./wasm/core.js";

interface NodeProcess {
  getBuiltinModule(name: "node:fs"): { readFileSync(url: URL): Uint8Array<ArrayBuffer> };
}

type Instantiate = (options: { module_or_path: InitInput }) => Promise<unknown>;

/** A module that is loaded once, or again if that failed. */
class Module {
  isLoaded = false;
  #loading: Promise<unknown> | undefined;

  constructor(
    private readonly instantiate: Instantiate,
    /** Where it lies in the package. */
    private readonly url: () => URL,
  ) {}

  /** Node can read the file at once, where a browser must wait for it. */
  get reader(): (() => Uint8Array<ArrayBuffer>) | undefined {
    const node = (globalThis as { process?: Partial<NodeProcess> }).process;
    const files = node?.getBuiltinModule?.("node:fs");
    return files && this.url().protocol === "file:" ? () => files.readFileSync(this.url()) : undefined;
  }

  async load(wasm?: InitInput): Promise<void> {
    try {
      this.#loading ??= this.instantiate({ module_or_path: wasm ?? this.reader?.() ?? this.url() });
      await this.#loading;
      this.isLoaded = true;
    } finally {
      if (!this.isLoaded) this.#loading = undefined;
    }
  }
}

const coreModule = new Module(instantiateCore, () => new URL("./wasm/core_bg.wasm", import.meta.url));
const codecsModule = new Module(instantiateCodecs, () => new URL("./wasm/codecs_bg.wasm", import.meta.url));

/** Loads the wasm, once. By default it is the file beside this module; `wasm` may be a URL, bytes or a module. */
export const init = (wasm?: InitInput): Promise<void> => coreModule.load(wasm);

/** The same for the codecs, which read PNG, JPEG and their like and write glTF's textures. Node needs no such call. */
export const initCodecs = (wasm?: InitInput): Promise<void> => codecsModule.load(wasm);

export function requireInit(): void {
  if (!coreModule.isLoaded) throw new Error("texeltrace: call and await init() first.");
}

export const hasCodecs = (): boolean => codecsModule.isLoaded || codecsModule.reader !== undefined;

function loadedCodecs(): typeof codecs {
  if (codecsModule.isLoaded) return codecs;
  const read = codecsModule.reader;
  if (!read) throw new Error("call and await initCodecs() first");
  codecs.initSync({ module: read() });
  codecsModule.isLoaded = true;
  return codecs;
}

export const decodePicture = (file: Uint8Array): Pixels => loadedCodecs().decodePicture(file);

export const encodePng = (pixels: Pixels): Uint8Array => loadedCodecs().encodePng(pixels);
