/** The worker that owns the wasm. It holds nothing that the page cannot give it again, so it is disposable. */

import { expose } from "comlink";
import { limits, safeName } from "#core";
import { isNamed, namedError, STOPPED, TRAPPED } from "../shared/errors";
import type { Question, WorkerApi } from "../shared/protocol";
import { moved } from "../shared/transfers";
import { readAhead } from "./ahead";
import { needsOfRows, pack, unpack } from "./bundles";
import { add, prepareToDraw, put, remove, session } from "./catalog";
import { diffApi } from "./diff";
import { fingerprints } from "./digests";
import { exportAll, exportOne, exportReport } from "./exports";
import { startModules } from "./modules";
import { rehearse } from "./rehearsal";
import { unzip } from "./zips";

/** Questions whose answers are mostly typed arrays, which are moved instead of copied. */
const BULKY = new Set<Question>(["picture", "mesh", "playback", "difference", "bytes"]);
/** Questions on the way to the overview, which decode no image and so do not wait for the codecs. */
const UNDRAWN = new Set<Question>([
  "list",
  "overview",
  "decisions",
  "mainFile",
  "damageAmong",
  "seal",
  "focus",
  "setWorkspace",
]);

/** Holds a lock for life, so that the page learns of this worker's death by getting it. */
function holdLock(name: string): Promise<boolean> {
  const held = new Promise<boolean>((resolve, reject) => {
    const keepForever = (): Promise<never> => new Promise(() => resolve(true));
    navigator.locks.request(name, keepForever).catch(reject);
  });
  // There are no locks over plain HTTP, nor in some frames.
  return held.catch(() => false);
}

const start: WorkerApi["start"] = async (wasm, lock) => {
  const [holdsLock] = await Promise.all([holdLock(lock), startModules(wasm)]);
  return { ...limits(), holdsLock };
};

const ask: WorkerApi["ask"] = async (question, args) => {
  if (!UNDRAWN.has(question)) await prepareToDraw();
  const answer: unknown = Reflect.apply(session()[question], session(), args);
  return BULKY.has(question) ? moved(answer) : answer;
};

const view: WorkerApi["view"] = async (address, look) => {
  await Promise.all([prepareToDraw(), readAhead(session().filesAhead(address, look))]);
  return session().view(address, look);
};

const api: WorkerApi = {
  start,
  rehearse,
  ask,
  view,
  add,
  put,
  remove,
  unzip,
  exportOne,
  exportAll,
  exportReport,
  pack,
  unpack,
  fingerprints,
  needsOfRows,
  safeName,
  ...diffApi,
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
      const error = thrown instanceof WebAssembly.RuntimeError ? namedError(TRAPPED) : thrown;
      hasTrapped = isNamed(error, TRAPPED);
      throw error;
    }
  };
}

const guardedCalls = Object.entries(api).map(([name, call]) => [name, guarded(call)]);
expose(Object.fromEntries(guardedCalls));
