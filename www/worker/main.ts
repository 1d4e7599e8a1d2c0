/** The worker that owns the wasm. It holds nothing that the page cannot give it again, so it is disposable. */

import { expose, transfer } from "comlink";
import { limits, safeName } from "#core";
import { namedError, type Question, STOPPED, TRAPPED, type WorkerApi } from "../shared/protocol";
import { add, hasForeignImages, remove, session } from "./catalog";
import { needCodecs, startModules } from "./modules";
import { fingerprint, pack, png, pngZip, unpack } from "./outputs";
import { unzip } from "./zips";

/** Answers that are mostly typed arrays, which are moved instead of copied. */
const BULKY = new Set<Question>(["picture", "mesh", "difference", "bytes"]);
const DRAWING = new Set<Question>([
  "view",
  "picture",
  "thumbnail",
  "trace",
  "shading",
  "probe",
  "difference",
]);

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

/** Holds a lock for life, so that the page learns of this worker's death by getting it. */
const holdLock = (name: string): Promise<boolean> =>
  new Promise<boolean>((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(true))).catch(reject);
  }).catch(() => false);

const api: WorkerApi = {
  async start(wasm, lock) {
    const [holdsLock] = await Promise.all([holdLock(lock), startModules(wasm)]);
    return { ...limits(), holdsLock };
  },
  async ask(question, args) {
    // If the codecs cannot be had, each image says so for itself.
    if (hasForeignImages && DRAWING.has(question)) await needCodecs().catch(() => undefined);
    const answer: unknown = Reflect.apply(session()[question], session(), args);
    return BULKY.has(question) ? transfer(answer, buffersIn(answer)) : answer;
  },
  ...{ add, remove, unzip, png, pngZip, pack, unpack, fingerprint, safeName },
};

let hasTrapped = false;

/** After a trap the wasm's memory cannot be trusted, so every later call is refused. */
function guarded(call: (...args: never[]) => unknown): (...args: never[]) => Promise<unknown> {
  return async (...args) => {
    if (hasTrapped) throw namedError(STOPPED);
    try {
      return await call(...args);
    } catch (thrown) {
      if (hasTrapped) throw namedError(STOPPED);
      const isTrap = thrown instanceof WebAssembly.RuntimeError;
      hasTrapped = isTrap || (thrown instanceof Error && thrown.name === TRAPPED);
      throw isTrap ? namedError(TRAPPED) : thrown;
    }
  };
}

expose(Object.fromEntries(Object.entries(api).map(([name, call]) => [name, guarded(call)])));
