/** The bridge to the worker. If the worker dies, a new one is given the same files and asked again. */

import { type Remote, wrap } from "comlink";
import type { Session } from "#core";
import {
  type Answer,
  type Limits,
  namedError,
  type Question,
  type Source,
  STOPPED,
  sizeOf,
  TRAPPED,
  type WorkerApi,
} from "../shared/protocol";
import { codecsSource, coreBytes, workerUrl } from "./assets";
import { notify } from "./state/notices";

/** A worker that owes an answer and has been silent this long is taken to be stuck. */
const PATIENCE_MS = 45_000;
export const BATCH = 200;

/** The open files by path, and the user's picks among files of one name. */
export const sources = new Map<string, Source>();
export const picks = new Map<string, string>();

export function sizeOfPath(path: string): number {
  const source = sources.get(path);
  return source ? sizeOf(source) : 0;
}

class Connection {
  readonly #worker = new Worker(workerUrl());
  readonly #waiting = new Set<(error: Error) => void>();
  readonly #api = wrap<WorkerApi>(this.#worker);
  #timer = 0;
  readonly ready = this.#prepare();

  async #prepare(): Promise<Limits> {
    this.#worker.addEventListener("message", () => this.#watch());
    this.#worker.addEventListener("error", () => this.end());
    const lock = `texeltrace ${Math.random()}`;
    const wasm = { core: await coreBytes(), codecs: codecsSource() };
    const { holdsLock, ...limits } = await this.send((api) => api.start(wasm, lock));
    if (holdsLock) void navigator.locks.request(lock, () => this.end());
    const open = [...sources.values()];
    for (let at = 0; at < open.length; at += BATCH)
      await this.send((api) => api.add(open.slice(at, at + BATCH)));
    for (const pick of picks) await this.send((api) => api.ask("prefer", pick));
    return limits;
  }

  /** Any sign of life restarts the clock. */
  #watch(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#waiting.size > 0 && this.end(), PATIENCE_MS);
  }

  send<T>(call: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (connection !== undefined && connection !== this) return reject(namedError(STOPPED));
      if (this.#waiting.size === 0) this.#watch();
      this.#waiting.add(reject);
      call(this.#api)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  alive(): void {
    this.#watch();
  }

  end(): void {
    this.#worker.terminate();
    clearTimeout(this.#timer);
    for (const reject of this.#waiting) reject(namedError(STOPPED));
    this.#waiting.clear();
    if (connection === this) connection = undefined;
  }
}

let connection: Connection | undefined;

/** Calls the worker. A call that was only a bystander to the worker's death is made again. */
export async function call<T>(request: (api: Remote<WorkerApi>) => Promise<T>, tries = 3): Promise<T> {
  connection ??= new Connection();
  const own = connection;
  let isReady = false;
  try {
    await own.ready;
    isReady = true;
    return await (own === connection ? own.send(request) : Promise.reject(namedError(STOPPED)));
  } catch (thrown) {
    const isFatal = thrown instanceof Error && (thrown.name === STOPPED || thrown.name === TRAPPED);
    if (isFatal || !isReady) own.end();
    if (!isFatal) throw thrown;
    if (thrown.name === STOPPED && tries > 1) return call(request, tries - 1);
    if (thrown.message) throw thrown;
    notify("The inspector had to restart. Your files are still open.");
    throw new Error("The inspector stopped while working on this.");
  }
}

export const ask = <Q extends Question>(question: Q, ...args: Parameters<Session[Q]>): Promise<Answer<Q>> =>
  call((api) => api.ask(question, args)) as Promise<Answer<Q>>;

export const limits = (): Promise<Limits> => call(async () => (connection as Connection).ready);

/** Tells the watchdog that a long call is making progress. */
export const heardFromWorker = (): void => connection?.alive();

/** Forgets every file. Only a new worker gives wasm's memory back. */
export function reset(): void {
  sources.clear();
  picks.clear();
  connection?.end();
}
