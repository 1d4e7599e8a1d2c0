/** The bridge to the worker. If the worker dies, a new one is given the same files and asked again. */

import { signal } from "@preact/signals";
import type { Session } from "#core";
import { isNamed, STOPPED, TRAPPED } from "../../shared/errors";
import type { Answer, Limits, Question } from "../../shared/protocol";
import { notify } from "../state/notices";
import { Connection, type Request } from "./connection";
import * as journal from "./journal";
import { awaited } from "./lull";

/** How many workers a call may outlive before it is taken to be what kills them. */
const TRIES = 3;

/** The files that the worker has found changed on disk, until the page has dealt with them. */
export const changedOnDisk = signal<string[]>([]);

let connection: Connection | undefined;

function noteChangedFile(path: string): void {
  changedOnDisk.value = [...changedOnDisk.peek(), path];
}

function liveConnection(): Connection {
  if (!connection || connection.hasEnded) connection = new Connection(noteChangedFile);
  return connection;
}

async function callOnce<Result>(request: Request<Result>, cancelled?: AbortSignal): Promise<Result> {
  const worker = liveConnection();
  try {
    await worker.ready;
  } catch (thrown) {
    worker.end();
    throw thrown;
  }
  try {
    return await (cancelled ? worker.sendUntil(cancelled, request) : worker.send(request));
  } catch (thrown) {
    if (isNamed(thrown, STOPPED) || isNamed(thrown, TRAPPED)) worker.end();
    throw thrown;
  }
}

/** A call that was only a bystander to the worker's death is made again. */
async function persist<Result>(
  request: Request<Result>,
  tries: number,
  cancelled?: AbortSignal,
): Promise<Result> {
  try {
    return await callOnce(request, cancelled);
  } catch (thrown) {
    cancelled?.throwIfAborted();
    if (isNamed(thrown, STOPPED) && tries > 1) return persist(request, tries - 1, cancelled);
    const isFatal = isNamed(thrown, STOPPED) || isNamed(thrown, TRAPPED);
    // A trap that names a file is the caller's to deal with.
    if (!isFatal || thrown.message) throw thrown;
    notify("The inspector had to restart. Your files are still open.");
    throw new Error("The inspector stopped while working on this.");
  }
}

/** Calls the worker. */
export const call = <Result>(request: Request<Result>, tries = TRIES): Promise<Result> =>
  awaited(persist(request, tries));

/** The same for long work, which gives nothing if it is cancelled. */
export async function callUntil<Result>(
  cancelled: AbortSignal,
  request: Request<Result>,
): Promise<Result | undefined> {
  try {
    return await awaited(persist(request, TRIES, cancelled));
  } catch (thrown) {
    if (cancelled.aborted) return undefined;
    throw thrown;
  }
}

export const ask = <Q extends Question>(question: Q, ...args: Parameters<Session[Q]>): Promise<Answer<Q>> =>
  call((api) => api.ask(question, args)) as Promise<Answer<Q>>;

/** As `ask`, for an answer that nobody is waiting for. */
export const askInBackground: typeof ask = (question, ...args) =>
  persist((api) => api.ask(question, args), TRIES) as Promise<Answer<typeof question>>;

export const limits = (): Promise<Limits> => call(() => liveConnection().ready);

/** Forgets every file and pick but those of `contents`. Only a new worker gives wasm's memory back. */
export function reset(contents?: journal.Contents): void {
  journal.startOver(contents);
  connection?.end();
}

/** Puts back files that were removed. */
export async function reinstate(files: journal.OpenFile[]): Promise<void> {
  const precedesSeal = files.map(journal.recordReturn).includes(true);
  // A sealed folder would see them if they came now, so a new worker is given everything in order.
  if (precedesSeal) connection?.end();
  else for (const step of journal.putting(files)) await call(step);
}
