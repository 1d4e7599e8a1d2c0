/** Shows a link that does not carry its files, from the recipient's copies or from hosted ones. */

import { signal } from "@preact/signals";
import { fileName, inFolder } from "../../shared/paths";
import type { Source } from "../../shared/protocol";
import { ask } from "../engine";
import { openFiles, rivalOf } from "../engine/journal";
import { warn } from "../state/notices";
import { FEW_NAMES, someOf } from "../text";
import { applyPicks, arriveAt, showWithFiles } from "./arrival";
import { filesOfView } from "./contents";
import { type Copy, findCopies } from "./matching";
import { type Need, relocate, type StoredView } from "./stored";

/** Where a list of needs without `allNeeds` may have been cut. */
const FIRST_RELEASE_NEEDS = 16;

/** A link that needs something of the user: their own copy of the files, or leave to contact another host. */
export const waitingLink = signal<{ view: StoredView; url?: URL } | undefined>(undefined);

/** By the sender's path. */
type Copies = Map<string, Copy>;

function warnOf(needs: Need[], sentence: (names: string) => string): void {
  const paths = needs.map(({ path }) => path);
  if (paths.length > 0) warn(sentence(someOf(paths.map(fileName))), paths.length > FEW_NAMES ? paths : []);
}

function warnOfDifferences(needs: Need[], copies: Copies): void {
  const differing = needs.filter(({ path }) => copies.get(path)?.isSame === false);
  const absent = needs.filter(({ path }) => !copies.has(path));
  warnOf(differing, (names) => `Your copy differs from the sender's, so the picture may too: ${names}.`);
  warnOf(absent, (names) => `The sender also had ${names}. Drop that too to see what they saw.`);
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

function undoesUsersPick({ picks = [] }: StoredView): boolean {
  return picks.some((pick) => {
    const rival = rivalOf(pick);
    return rival !== undefined && rival[1] !== pick[1];
  });
}

/** Makes the sender's picks if that undoes none of the user's, and tells whether the view is then as sent. */
async function tryInPlace(local: StoredView, copies: Copies): Promise<boolean> {
  const canBeChecked = namesAllItsFiles(local);
  if (canBeChecked && undoesUsersPick(local)) return false;
  await applyPicks(local);
  if (!canBeChecked) return true;
  const used = await filesOfView(local);
  const sent = new Set([...copies.values()].map(({ path }) => path));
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
  warnOfDifferences(needs, copies);
  if (await tryInPlace(local, copies)) arriveAt(await withMainFile(local, arrived), folder);
  else await showApart(view, copies);
  return true;
}

/** Called when files have arrived. Returns whether they were what a link was waiting for. */
export async function resumeWaitingLink(arrived: string[]): Promise<boolean> {
  const waiting = waitingLink.value;
  return waiting !== undefined && showWithCopies(waiting.view, arrived);
}
