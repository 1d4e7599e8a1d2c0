/** Where a link's files go, so that neither they nor what was already open change how the other looks. */

import { inFolder, topFolder } from "../../shared/paths";
import type { Source } from "../../shared/protocol";
import { reset } from "../engine";
import { isBlank, isSealed, openFiles } from "../engine/journal";
import { type Destination, Intake } from "../files/intake";
import { isEmbedded } from "../shell/embedding";
import { announceAndMove, seal, withdraw } from "../state/catalog";
import { notify } from "../state/notices";
import { arrive, endRun } from "../state/view";
import { applyChoices, hasGuesses } from "./choices";
import { relocate, type StoredView } from "./stored";

/** What brought some files. */
export interface Origin {
  /** The same whenever the same link is opened. */
  link: string;
  kind: "link" | "saved page" | "sample";
}

const NAMES = { link: "A link", "saved page": "A saved page", sample: "The sample" };

function freeFolder(name: string): string {
  const inUse = new Set([...openFiles.keys()].map(topFolder));
  let folder = name;
  // A seal is for good, so even an emptied folder is not used again.
  for (let number = 2; inUse.has(folder) || isSealed(folder); number++) folder = `${name} ${number}`;
  return folder;
}

/** Removes what the same link brought before, and seals a folder for it if anything else is open. */
export async function makeRoom({ link, kind }: Origin): Promise<Destination> {
  const earlier = [...openFiles.values()].filter((source) => source.link === link);
  // The user's substitutes outlast their files, and must not change what was sent.
  const hasOnlyGuesses = openFiles.size === 0 && kind !== "sample" && hasGuesses();
  if (earlier.length === openFiles.size && !hasOnlyGuesses) {
    if (!isBlank()) reset();
    return { link, name: NAMES[kind], folder: "" };
  }
  await withdraw(earlier.map(({ path }) => path));
  const folder = freeFolder(kind);
  await seal(folder);
  if (!hasOnlyGuesses)
    notify(`The ${kind}'s files are in the folder “${folder}”, apart from those that you had open.`);
  return { link, name: NAMES[kind], folder };
}

/** Goes to a link's view. An overview or a contact sheet is of the link's `folder` alone, if it has one. */
export function arriveAt(view: StoredView, folder: string): void {
  const focus = view.address || !folder ? undefined : folder;
  // An embed leaves out most of what the sender scrolled through, and starts at its picture.
  const scrolls = isEmbedded ? undefined : view.scrolls;
  announceAndMove(() => arrive({ ...view, scrolls, list: { ...view.list, focus } }, { run: "link" }));
  endRun("link");
}

/** Opens files at the sender's paths, and shows the sender's view of them. */
export async function showWithFiles(view: StoredView, sources: Source[], origin: Origin): Promise<void> {
  const destination = await makeRoom(origin);
  const storedPaths = new Map(view.storedPaths);
  const spelled = sources.map((source) => ({ storedPath: storedPaths.get(source.path), ...source }));
  await Intake.of(spelled, destination);
  const local = relocate(view, (path) => inFolder(destination.folder, path));
  await applyChoices(local);
  arriveAt(local, destination.folder);
}
