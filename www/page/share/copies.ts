/** Shows a link that does not carry its files, from the recipient's copies or from hosted ones. */

import { signal } from "@preact/signals";
import { fileName, inFolder } from "../../shared/paths";
import type { Source } from "../../shared/protocol";
import { ask } from "../engine";
import { openFiles } from "../engine/journal";
import { dismissTopic, isPosted, post } from "../state/notices";
import { FEW_NAMES, someOf } from "../text";
import { arriveAt, showWithFiles } from "./arrival";
import { applyChoices, clashesWithUser } from "./choices";
import { filesOfView } from "./contents";
import { type Copy, findCopies } from "./matching";
import { type Need, relocate, type StoredView } from "./stored";

/** Where a list of needs without `allNeeds` may have been cut. */
const FIRST_RELEASE_NEEDS = 16;

/** A link that needs something of the user: their own copy of the files, or permission to contact another host. */
export const waitingLink = signal<{ view: StoredView; url?: URL } | undefined>(undefined);

/** By the sender's path. */
type Copies = Map<string, Copy>;

const DIFFERING = "differing copies";
const ABSENT = "absent copies";

/** The last link that was shown from copies. Until its notices go, a better copy shows it again. */
let lastShown: { view: StoredView; copies: Copies; folder: string } | undefined;

interface Shortfall {
  topic: string;
  needs: Need[];
  sentence(names: string): string;
  /** The open files that it is about. */
  concerns: Copy[];
}

function warnOf({ topic, needs, sentence, concerns }: Shortfall): void {
  dismissTopic(topic);
  const paths = needs.map(({ path }) => path);
  if (paths.length === 0) return;
  post({
    text: sentence(someOf(paths.map(fileName))),
    items: paths.length > FEW_NAMES ? paths : [],
    isProblem: true,
    topic,
    holds: () => concerns.some(({ path }) => openFiles.has(path)),
  });
}

function warnOfDifferences(needs: Need[], copies: Copies): void {
  const found = [...copies.values()];
  warnOf({
    topic: DIFFERING,
    needs: needs.filter(({ path }) => copies.get(path)?.isSame === false),
    sentence: (names) => `Your copy differs from the sender's, so the picture may too: ${names}.`,
    concerns: found.filter(({ isSame }) => !isSame),
  });
  warnOf({
    topic: ABSENT,
    needs: needs.filter(({ path }) => !copies.has(path)),
    sentence: (names) => `The sender also had ${names}. Drop that too to see what they saw.`,
    concerns: found,
  });
}

function hasSomethingToShow(local: StoredView, copies: Copies): boolean {
  if (local.address) return openFiles.has(local.address.path);
  return local.needs?.length ? copies.size > 0 : openFiles.size > 0;
}

/** Whether the link says of every file whether its view drew on it. */
function namesAllItsFiles({ address, needs, allNeeds }: StoredView): boolean {
  if (!needs) return false;
  return allNeeds === true || (address !== undefined && needs.length !== FIRST_RELEASE_NEEDS);
}

/** Makes the sender's choices if that undoes none of the user's, and tells whether the view is then as sent. */
async function tryInPlace(local: StoredView, copies: Copies): Promise<boolean> {
  const canBeChecked = namesAllItsFiles(local);
  const sent = new Set([...copies.values()].map(({ path }) => path));
  if (canBeChecked && (await clashesWithUser(local, [...sent]))) return false;
  await applyChoices(local);
  if (!canBeChecked) return true;
  const used = await filesOfView(local);
  return used.length === sent.size && used.every((path) => sent.has(path));
}

/** Opens the copies a second time, by themselves, where no other file or pick can take their place. */
function showApart(view: StoredView, copies: Copies): Promise<void> {
  const sources = [...copies].map(([path, copy]) => ({ ...(openFiles.get(copy.path) as Source), path }));
  return showWithFiles(view, sources, { link: JSON.stringify(view.needs), kind: "link" });
}

/** A link written by hand may name only a file to fetch, and then opens on it. */
async function withMainFile(local: StoredView, arrived: string[]): Promise<StoredView> {
  if (local.needs || local.address || arrived.length === 0) return local;
  const path = await ask("mainFile", arrived);
  return path === undefined ? local : { ...local, address: { path, part: "" } };
}

/** Returns whether enough is open to show the view. `folder` is where its hosted files went. */
export async function showWithCopies(
  view: StoredView,
  arrived: string[] = [],
  folder = "",
): Promise<boolean> {
  const needs = view.needs ?? [];
  const copies = await findCopies(needs, folder);
  const local = relocate(view, (path) => copies.get(path)?.path ?? inFolder(folder, path));
  if (!hasSomethingToShow(local, copies)) return false;
  waitingLink.value = undefined;
  lastShown = { view, copies, folder };
  warnOfDifferences(needs, copies);
  if (await tryInPlace(local, copies)) arriveAt(await withMainFile(local, arrived), folder);
  else await showApart(view, copies);
  return true;
}

const isBetter = (copy: Copy, before: Copy | undefined): boolean =>
  !before || (copy.isSame && !before.isSame);

async function showAgainIfBetter(): Promise<boolean> {
  if (!lastShown || ![ABSENT, DIFFERING].some(isPosted)) return false;
  const { view, copies: before, folder } = lastShown;
  const copies = await findCopies(view.needs ?? [], folder);
  const hasGained = [...copies].some(([path, copy]) => isBetter(copy, before.get(path)));
  return hasGained && showWithCopies(view, [], folder);
}

/** Called when files have arrived. Returns whether they were what a link was waiting for. */
export function resumeWaitingLink(arrived: string[]): Promise<boolean> {
  const waiting = waitingLink.value;
  return waiting ? showWithCopies(waiting.view, arrived) : showAgainIfBetter();
}
