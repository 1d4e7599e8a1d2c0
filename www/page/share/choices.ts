/** The choices that a link carries, so that it shows what its sender saw. It never carries a mark or a note. */

import { keyOf } from "../../shared/addresses";
import { openFiles, sealedFolderOf } from "../engine/journal";
import { borrow } from "../keep/guests";
import { applyPalette, choicesAmong, prefer, substitute, workspace } from "../notes/workspace";
import type { Choices, Substitution } from "./stored";

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export async function choicesToSend(paths: string[]): Promise<Choices> {
  const { picks, substitutes, palettes } = await choicesAmong(paths);
  const substitutions = substitutes.map(({ missing, name, file, part }) => ({
    missing,
    name,
    address: { path: file.path, part: part ?? "" },
  }));
  return {
    picks: unlessEmpty(picks.map(({ name, file }) => [name, file.path])),
    substitutes: unlessEmpty(substitutions),
    palettes: unlessEmpty(palettes.map(({ file, from }) => [file.path, from.path])),
  };
}

export function pathsOfChoices({ picks = [], substitutes = [], palettes = [] }: Choices): string[] {
  const picked = picks.map(([, path]) => path);
  return [...picked, ...substitutes.map(({ address }) => address.path), ...palettes.flat()];
}

/** A choice whose file the recipient lacks is left out: they are told of that file already. */
async function makeChoices({ picks = [], substitutes = [], palettes = [] }: Choices): Promise<void> {
  for (const [choice, path] of picks) await prefer(choice, path);
  for (const wanted of substitutes)
    if (openFiles.has(wanted.address.path)) await substitute(wanted, wanted.address);
  for (const [image, lender] of palettes)
    if (openFiles.has(image) && openFiles.has(lender)) await applyPalette(image, lender);
}

export const applyChoices = (sent: Choices): Promise<void> => borrow(() => makeChoices(sent));

/** Whether the user has any choice that could change how a link's files look. */
export function hasGuesses(): boolean {
  const { substitutes, palettes } = workspace.peek();
  return substitutes.length + palettes.length > 0;
}

const areTogether = (one: string, other: string): boolean => sealedFolderOf(one) === sealedFolderOf(other);

function undoesPick([choice, path]: [string, string]): boolean {
  const rivals = workspace.peek().picks.filter(({ name }) => name === choice);
  return rivals.some(({ file }) => file.path !== path && areTogether(file.path, path));
}

function undoesSubstitute({ missing, name, address }: Substitution): boolean {
  const rivals = workspace.peek().substitutes.filter((own) => own.missing === missing && own.name === name);
  return rivals.some(({ file: { path }, part = "" }) => {
    return keyOf({ path, part }) !== keyOf(address) && areTogether(path, address.path);
  });
}

/** Whether showing a link on the user's copies, at `paths`, would undo a choice of theirs or be altered by one. */
export async function clashesWithUser(sent: Choices, paths: string[]): Promise<boolean> {
  if (sent.picks?.some(undoesPick) || sent.substitutes?.some(undoesSubstitute)) return true;
  const everything = await choicesToSend([...openFiles.keys()]);
  const own = await choicesToSend(paths);
  const ownPalettes = everything.palettes?.filter(([image]) => paths.includes(image)) ?? [];
  const asSent = [...(sent.substitutes ?? []), ...(sent.palettes ?? [])].map((one) => JSON.stringify(one));
  return [...(own.substitutes ?? []), ...ownPalettes].some((one) => !asSent.includes(JSON.stringify(one)));
}
