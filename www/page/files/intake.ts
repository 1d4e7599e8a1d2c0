/** Feeds files to the worker as they are found, with progress and a way to stop. */

import { signal } from "@preact/signals";
import pLimit from "p-limit";
import { distinct } from "../../shared/collections";
import { isNamed, messageOf, TRAPPED } from "../../shared/errors";
import { inFolder } from "../../shared/paths";
import type { Added, Outcome, Source } from "../../shared/protocol";
import { call, limits } from "../engine";
import { BATCH, openFiles, recordFile } from "../engine/journal";
import { announceFiles, unfocus } from "../state/catalog";
import { attempt, notify, warn } from "../state/notices";
import { asTask, type Task } from "../state/progress";
import { counted, grouped } from "../text";
import { areNamesakes, newOrigin, type Origin, originOf, places, recordPlace } from "./origins";

const BATCHES_IN_FLIGHT = 3;
const PROGRESS_MS = 60;

/** How many openings are under way. What is open is not whole until there are none. */
export const openings = signal(0);

/** Where the files of a link go. */
export interface Destination {
  link: string;
  /** What to call it. */
  name: string;
  /** A sealed folder, or an empty name if the link has the catalog to itself. */
  folder: string;
}

/** A file that traps the wasm is listed as unreadable, and the rest of its batch is tried again. */
async function addBatch(batch: Source[]): Promise<[Source, Outcome][]> {
  try {
    const outcomes = await call((api) => api.add(batch));
    return batch.map((source, at) => [source, outcomes[at] as Outcome]);
  } catch (thrown) {
    const culpritPath = isNamed(thrown, TRAPPED) ? thrown.message : undefined;
    const culprit = batch.find(({ path, fault }) => path === culpritPath && !fault);
    if (!culprit) throw thrown;
    const unreadable = { ...culprit, fault: "reading it stopped the inspector" };
    return addBatch(batch.map((source) => (source === culprit ? unreadable : source)));
  }
}

/** Nothing, unless the file is a zip. */
export function membersOf(source: Source): Promise<Source[] | undefined> {
  return call((api) => api.unzip(source)).catch((thrown: unknown) => [
    { ...source, fault: messageOf(thrown) },
  ]);
}

export async function whileOpening(work: () => Promise<unknown>): Promise<void> {
  openings.value++;
  await work().finally(() => openings.value--);
}

/**
 * Runs work that adds files and then chooses a view. The page hears of the files only afterwards,
 * so it never shows the overview on the way to something else.
 */
export function attemptOpening(failure: string, work: () => Promise<unknown>): void {
  // What is opened now must be listed, whichever link's files were alone on show.
  unfocus();
  attempt(failure, () => whileOpening(() => work().finally(announceFiles)));
}

/** A stored copy is never found changed, so it gives way when the folder, zip or file that it is of comes again. */
function supersedesCopy(source: Source): boolean {
  const open = openFiles.get(source.path);
  const place = open && places.get(open.blob);
  const origin = originOf(source);
  return place?.isCopy === true && origin !== undefined && areNamesakes(origin, place.origin);
}

export class Intake {
  /** What became of each file so far. */
  readonly added: Added[] = [];
  isCancelled = false;
  hasFolders = false;
  readonly #destination: Destination | undefined;
  readonly #inTurn = pLimit(BATCHES_IN_FLIGHT);
  readonly #sent: Promise<void>[] = [];
  readonly #failures: string[] = [];
  /** How many more files the catalog can hold. */
  readonly #room: number;
  #unsent: Source[] = [];
  #origin: Origin;
  #offered = 0;

  private constructor(room: number, destination: Destination | undefined) {
    this.#room = room;
    this.#destination = destination;
    this.#origin = newOrigin("link", destination?.name ?? "");
  }

  /** Runs `find`, which offers files, and resolves once all of them are in the catalog. */
  static async run(find: (intake: Intake) => unknown, destination?: Destination): Promise<Intake> {
    const { files: mostFiles } = await limits();
    const intake = new Intake(mostFiles - openFiles.size, destination);
    await asTask((task) => intake.#take(find, task));
    intake.#reportOmissions(mostFiles);
    return intake;
  }

  static of(sources: Source[], destination: Destination): Promise<Intake> {
    return Intake.run((intake) => {
      for (const source of sources) intake.offer(source);
    }, destination);
  }

  /** The catalog's path for each file so far. */
  get paths(): string[] {
    return this.added.map(({ path }) => path);
  }

  /** Files offered from now on are of another folder or zip, and may be duplicates of the earlier ones. */
  async turnTo(origin: Origin): Promise<void> {
    // Of two duplicates, the first that was offered gives the path.
    if (this.hasFolders) await this.#finishSending();
    this.#origin = origin;
  }

  offer(source: Source): void {
    recordPlace(this.#origin, source);
    this.#offerInPlace(source);
  }

  #offerInPlace(source: Source): void {
    const { folder = "", link } = this.#destination ?? {};
    // A sealed folder keeps its files even if they are also open outside it.
    const archive = folder ? undefined : this.#origin.id;
    this.#enqueue({ ...source, path: inFolder(folder, source.path), archive, link });
  }

  /** Offers a file that the user gave directly: the members, if it is a zip. */
  async offerOpened(source: Source, unzipping = membersOf(source)): Promise<void> {
    const members = await unzipping;
    this.hasFolders ||= members !== undefined;
    recordPlace(this.#origin, source);
    for (const member of members ?? [source]) this.#offerInPlace({ ...member, blob: source.blob });
  }

  #enqueue(source: Source): void {
    if (this.isCancelled) return;
    this.#offered++;
    if (this.#offered > this.#room) return;
    this.#unsent.push(supersedesCopy(source) ? { ...source, supersedes: true } : source);
    if (this.#unsent.length === BATCH) this.#sendUnsent();
  }

  #receive(source: Source, outcome: Outcome): void {
    if ("members" in outcome) {
      this.#offered--;
      // The worker's copy of the handle is another object, and the page knows a zip by the object.
      const { blob, archive } = source;
      for (const member of outcome.members) this.#enqueue({ ...member, blob, archive });
    } else {
      recordFile({ ...source, path: outcome.path });
      this.added.push(outcome);
    }
  }

  async #send(batch: Source[]): Promise<void> {
    if (this.isCancelled) return;
    try {
      for (const [source, outcome] of await addBatch(batch)) this.#receive(source, outcome);
    } catch (thrown) {
      this.#failures.push(messageOf(thrown));
    }
  }

  #sendUnsent(): void {
    const batch = this.#unsent;
    if (batch.length === 0) return;
    this.#unsent = [];
    this.#sent.push(this.#inTurn(() => this.#send(batch)));
  }

  async #finishSending(): Promise<void> {
    // A batch may bring a zip's members, which are then to be sent too.
    while (this.#unsent.length > 0 || this.#sent.length > 0) {
      this.#sendUnsent();
      await Promise.all(this.#sent.splice(0));
    }
  }

  async #take(find: (intake: Intake) => unknown, { cancelled, show }: Task): Promise<void> {
    cancelled.addEventListener("abort", () => (this.isCancelled = true));
    const timer = setInterval(() => show("Reading", this.added.length, this.#offered), PROGRESS_MS);
    try {
      await find(this);
      await this.#finishSending();
    } finally {
      clearInterval(timer);
    }
  }

  #reportOmissions(mostFiles: number): void {
    if (this.#failures.length > 0) throw new Error(distinct(this.#failures).join(" "));
    const leftOut = this.#offered - this.#room;
    if (leftOut > 0)
      warn(`${grouped(mostFiles)} open files is the limit, which left out the last ${grouped(leftOut)}.`);
    if (this.isCancelled) notify(`Stopped after ${counted(this.added.length, "file")}, which stay open.`);
  }
}
