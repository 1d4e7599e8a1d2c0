/** Feeds files to the worker as they are found, with progress and a way to stop. */

import { type Source, TRAPPED } from "../../shared/protocol";
import { messageOf } from "../../shared/streams";
import { BATCH, call, limits, sources } from "../engine";
import { changed } from "../state/catalog";
import { attempt, notify, progress } from "../state/notices";
import { counted, grouped } from "../text";

const BATCHES_IN_FLIGHT = 3;
const REPORT_MS = 60;

/** A file that traps the wasm is listed as unreadable, and the rest of its batch is tried again. */
async function send(batch: Source[]): Promise<(string | Source[])[]> {
  try {
    const paths = await call((api) => api.add(batch));
    return batch.map((source, at) => {
      const path = paths[at];
      if (Array.isArray(path)) return path.map((member) => ({ ...member, blob: source.blob }));
      if (path !== undefined) sources.set(path, { ...source, path });
      return path ?? source.path;
    });
  } catch (thrown) {
    const isCulprit = ({ path, fault }: Source): boolean =>
      thrown instanceof Error && thrown.name === TRAPPED && thrown.message === path && !fault;
    if (!batch.some(isCulprit)) throw thrown;
    return send(
      batch.map((source) =>
        isCulprit(source) ? { ...source, fault: "reading it stopped the inspector" } : source,
      ),
    );
  }
}

/**
 * Runs work that adds files and then chooses a view. The page hears of the files only afterwards,
 * so it never shows the overview on the way to something else.
 */
export const opening = (failure: string, work: () => Promise<unknown>): void =>
  attempt(failure, () => work().finally(changed));

export class Intake {
  /** The catalog's path for each file taken so far. */
  readonly paths: string[] = [];
  isCancelled = false;
  hasFolders = false;
  readonly #waiting: Source[] = [];
  readonly #running = new Set<Promise<void>>();
  #room: number;
  #found = 0;
  readonly #failures: unknown[] = [];

  private constructor(room: number) {
    this.#room = room;
  }

  /** Runs `find`, which offers files, and resolves once all of them are in the catalog. */
  static async run(find: (intake: Intake) => Promise<unknown>): Promise<Intake> {
    const { files: most } = await limits();
    const intake = new Intake(most - sources.size);
    const timer = setInterval(() => intake.#report(), REPORT_MS);
    try {
      await find(intake);
      for (intake.#pump(1); intake.#running.size > 0; intake.#pump(1)) await Promise.race(intake.#running);
    } finally {
      clearInterval(timer);
      progress.value = undefined;
    }
    if (intake.#failures.length > 0) throw intake.#failures[0];
    if (intake.#room < 0)
      notify(`More than ${grouped(most)} files is the limit, so the rest were left out.`, true);
    if (intake.isCancelled) notify(`Stopped after ${counted(intake.paths.length, "file")}, which stay open.`);
    return intake;
  }

  static of(known: Source[]): Promise<Intake> {
    return Intake.run(async (intake) => {
      for (const source of known) intake.offer(source);
    });
  }

  offer(source: Source): void {
    if (this.isCancelled || --this.#room < 0) return;
    this.#found++;
    this.#waiting.push(source);
    this.#pump(BATCH);
  }

  /** Offers a file that the user gave directly: the members, if it is a zip. */
  async offerOpened(source: Source): Promise<void> {
    const members = await call((api) => api.unzip(source)).catch((thrown: unknown) => [
      { ...source, fault: messageOf(thrown) },
    ]);
    this.hasFolders ||= members !== undefined;
    for (const member of members ?? [source])
      this.offer(member.member ? { ...member, blob: source.blob } : member);
  }

  /** Takes each file's path, or the files that stand in its place. */
  #receive(results: (string | Source[])[]): void {
    for (const result of results) {
      if (typeof result === "string") {
        this.paths.push(result);
        continue;
      }
      this.#found--;
      this.#room++;
      for (const member of result) this.offer(member);
    }
  }

  #pump(least: number): void {
    while (!this.isCancelled && this.#waiting.length >= least && this.#running.size < BATCHES_IN_FLIGHT) {
      const sent: Promise<void> = send(this.#waiting.splice(0, BATCH))
        .then(
          (results) => this.#receive(results),
          (thrown: unknown) => void this.#failures.push(thrown),
        )
        .finally(() => {
          this.#running.delete(sent);
          this.#pump(BATCH);
        });
      this.#running.add(sent);
    }
  }

  #report(): void {
    const cancel = (): void => {
      this.isCancelled = true;
    };
    progress.value = { label: "Reading", done: this.paths.length, total: this.#found, cancel };
  }
}
