/** One worker, from its start to its death. */

import { type Remote, wrap } from "comlink";
import { namedError, STOPPED } from "../../shared/errors";
import type { Limits, WorkerApi, WorkerNews } from "../../shared/protocol";
import { codecsSource, coreBytes, workerUrl } from "../assets";
import { replay } from "./journal";

/** A worker that owes an answer and has been silent this long is taken to be stuck. */
const PATIENCE_MS = 45_000;

export type Request<Result> = (api: Remote<WorkerApi>) => Promise<Result>;

export class Connection {
  /** Resolves once the worker has been told all that the journal holds. */
  readonly ready: Promise<Limits>;
  hasEnded = false;
  readonly #worker = new Worker(workerUrl("worker.js"));
  readonly #api = wrap<WorkerApi>(this.#worker);
  /** For each call that is owed an answer, the way to fail it. */
  readonly #unanswered = new Set<(error: Error) => void>();
  #watchdog = 0;
  /** How many calls are under way that the user can cancel, and which may take as long as they like. */
  #longCalls = 0;

  constructor(onChangedFile: (path: string) => void) {
    this.#worker.addEventListener("error", () => this.end());
    this.#worker.addEventListener("message", ({ data }: MessageEvent<WorkerNews>) => {
      this.#restartWatchdog();
      if (data.news === "changed") onChangedFile(data.path);
    });
    this.ready = this.#start();
  }

  async #start(): Promise<Limits> {
    const lock = `texeltrace ${Math.random()}`;
    const wasm = { core: await coreBytes(), codecs: codecsSource() };
    const { holdsLock, ...limits } = await this.send((api) => api.start(wasm, lock));
    if (holdsLock) void navigator.locks.request(lock, () => this.end());
    for (const step of replay()) await this.send(step);
    return limits;
  }

  #restartWatchdog(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = window.setTimeout(() => {
      if (this.#longCalls > 0) this.#restartWatchdog();
      else if (this.#unanswered.size > 0) this.end();
    }, PATIENCE_MS);
  }

  send<Result>(request: Request<Result>): Promise<Result> {
    if (this.hasEnded) return Promise.reject(namedError(STOPPED));
    if (this.#unanswered.size === 0) this.#restartWatchdog();
    return new Promise((resolve, reject) => {
      this.#unanswered.add(reject);
      request(this.#api)
        .then(resolve, reject)
        .finally(() => this.#unanswered.delete(reject));
    });
  }

  /** Busy wasm cannot be interrupted, so cancelling ends the worker. */
  async sendUntil<Result>(cancelled: AbortSignal, request: Request<Result>): Promise<Result> {
    const end = (): void => this.end();
    cancelled.addEventListener("abort", end);
    this.#longCalls += 1;
    try {
      cancelled.throwIfAborted();
      return await this.send(request);
    } finally {
      cancelled.removeEventListener("abort", end);
      this.#longCalls -= 1;
      this.#restartWatchdog();
    }
  }

  end(): void {
    this.hasEnded = true;
    this.#worker.terminate();
    clearTimeout(this.#watchdog);
    for (const reject of this.#unanswered) reject(namedError(STOPPED));
    this.#unanswered.clear();
  }
}
