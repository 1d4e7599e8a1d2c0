/** Questions about the other archive of a diff. A worker is given it when the first of them is put. */

import { proxy, type Remote } from "comlink";
import pLimit from "p-limit";
import type { Diff, Session } from "#core";
import { range } from "../../shared/collections";
import type { Answer, OnProgress, Question, WorkerApi } from "../../shared/protocol";
import type { OtherArchive } from "../state/diff";
import { asTask, type Task } from "../state/progress";
import type { Request } from "./connection";
import { call, callUntil } from "./index";
import { BATCH } from "./journal";

/** The archive that each worker holds. */
const held = new WeakMap<Remote<WorkerApi>, OtherArchive>();
/** One archive must not take another's place while that is being asked about. */
const inTurn = pLimit(1);

async function give(api: Remote<WorkerApi>, archive: OtherArchive, onProgress: OnProgress): Promise<void> {
  if (held.get(api) === archive) return;
  held.delete(api);
  await api.startOther();
  const { sources } = archive;
  // Handing over a file takes nearly as long as reading it, so the next batch goes while the last is read.
  const inFlight = pLimit(2);
  const send = async (start: number): Promise<void> => {
    void onProgress(start, sources.length);
    await api.addOther(sources.slice(start, start + BATCH));
  };
  const starts = range(0, Math.ceil(sources.length / BATCH)).map((nth) => nth * BATCH);
  await inFlight.map(starts, send).finally(inFlight.clearQueue);
  held.set(api, archive);
}

/** Calls a worker that holds the archive. */
export function callWith<Result>(archive: OtherArchive, request: Request<Result>): Promise<Result> {
  const withArchive: Request<Result> = async (api) => {
    await give(api, archive, () => undefined);
    return request(api);
  };
  return inTurn(() => call(withArchive));
}

export function askOther<Q extends Question>(
  archive: OtherArchive,
  question: Q,
  ...args: Parameters<Session[Q]>
): Promise<Answer<Q>> {
  return callWith(archive, (api) => api.askOther(question, args)) as Promise<Answer<Q>>;
}

async function diff(archive: OtherArchive, isSwapped: boolean, { cancelled, show }: Task): Promise<Diff> {
  const showing =
    (label: string): OnProgress =>
    (done, total) => {
      if (done > 0) show(label, done, total);
    };
  const outcome = await callUntil(cancelled, async (api) => {
    await give(api, archive, showing("Reading"));
    return api.diff(isSwapped, proxy(showing("Comparing")));
  });
  if (!outcome) throw cancelled.reason;
  return outcome;
}

/** How the open files and the archive differ. It shows its progress, and can be cancelled. */
export const diffWith = (archive: OtherArchive, isSwapped: boolean): Promise<Diff> =>
  inTurn(() => asTask((task) => diff(archive, isSwapped, task)));
