/** Tells the user what became of the files that they gave. */

import type { Finding } from "#core";
import { fileName } from "../../shared/paths";
import type { Added } from "../../shared/protocol";
import { ask } from "../engine";
import { openFiles } from "../engine/journal";
import { notify, post } from "../state/notices";
import { open } from "../state/view";
import { counted, grouped, someOf } from "../text";

function summaryOf(added: Added[]): string {
  const count = (kind: Added["replaced"]): number => added.filter(({ replaced }) => replaced === kind).length;
  if (count("same") === added.length) return "That is already open.";
  const sentences = [];
  if (count("nothing") > 0) sentences.push(`Added ${counted(count("nothing"), "file")}.`);
  if (count("changed") > 0) sentences.push(`Replaced ${counted(count("changed"), "file")} that had changed.`);
  if (count("same") > 0) sentences.push(`Skipped ${counted(count("same"), "duplicate")}.`);
  return sentences.join(" ");
}

export const tellSummary = (added: Added[]): void => notify(summaryOf(added));

export function tellVanished(paths: string[]): void {
  if (paths.length === 0) return;
  const verb = paths.length === 1 ? "is" : "are";
  const text = `Closed ${counted(paths.length, "file")} that ${verb} no longer there.`;
  post({ text, items: paths, holds: () => openFiles.size > 0 });
}

/** The first error of each file that has one, and was not open before. */
export function damageIn(added: Added[]): Promise<Finding[]> {
  const fresh = added.filter(({ replaced }) => replaced !== "same");
  const paths = fresh.map(({ path }) => path);
  return ask("damageAmong", paths);
}

/** Stays until it is dismissed, or none of the damaged files is left. */
export function tellDamage(added: Added[], damage: Finding[]): void {
  const paths = damage.map(({ file }) => file);
  const [first = ""] = paths;
  const isOne = paths.length === 1;
  const subject = isOne ? "1 is" : `${grouped(paths.length)} are`;
  const blobs = new Map(paths.map((path) => [path, openFiles.get(path)?.blob]));
  const isLeft = (path: string): boolean => openFiles.get(path)?.blob === blobs.get(path);
  post({
    text: `${summaryOf(added)} ${subject} damaged or unreadable: ${someOf(paths.map(fileName))}.`,
    items: damage.map(({ file, message }) => `${file}: ${message}`),
    isProblem: true,
    action: {
      label: isOne ? "Show it" : "Show the first",
      run: () => open({ path: paths.find(isLeft) ?? first, part: "" }),
    },
    holds: () => paths.some(isLeft),
  });
}
