/** Takes the folder or zip that the user drops or picks to compare the open files with. */

import { batch } from "@preact/signals";
import { topFolder } from "../../shared/paths";
import type { Source } from "../../shared/protocol";
import { call } from "../engine";
import { otherArchive } from "../state/diff";
import { attempt, dismissTopic, post } from "../state/notices";
import { asTask } from "../state/progress";
import { go } from "../state/view";
import { isFolder, type Offered, offerDropped, offerPicked } from "./folders";

const FAILED = "The other archive could not be opened.";
const TOPIC = "other archive";

function refuse(text: string): void {
  post({ text, topic: TOPIC, isProblem: true });
}

function compareWith(name: string, sources: Source[]): void {
  dismissTopic(TOPIC);
  batch(() => {
    otherArchive.value = { name, sources };
    go({ diff: {} });
  });
}

function compareWithFolder(name: string, list: (offered: Offered) => Promise<void>): void {
  attempt(FAILED, async () => {
    const sources: Source[] = [];
    const offered: Offered = { offer: (source) => void sources.push(source), isCancelled: false };
    await asTask(({ cancelled, show }) => {
      cancelled.addEventListener("abort", () => (offered.isCancelled = true));
      show("Listing the other archive");
      return list(offered);
    });
    if (!offered.isCancelled) compareWith(name, sources);
  });
}

export function compareWithPickedFolder(files: File[]): void {
  const [first] = files;
  if (!first) refuse("There were no files in that.");
  else compareWithFolder(topFolder(first.webkitRelativePath), (offered) => offerPicked(offered, files, ""));
}

export function compareWithZip(file: File): void {
  attempt(FAILED, async () => {
    const members = await call((api) => api.unzip({ path: file.name, blob: file }));
    if (members) compareWith(file.name, members);
    else refuse(`${file.name} is not a folder or a zip. To compare two files, open both and press Compare.`);
  });
}

export function compareWithDropped(transfer: DataTransfer): void {
  const [item, ...others] = [...transfer.items].filter(({ kind }) => kind === "file");
  const entry = item?.webkitGetAsEntry();
  const file = item?.getAsFile();
  if (others.length > 0) refuse("Drop one folder or one zip.");
  else if (entry && isFolder(entry))
    compareWithFolder(entry.name, (offered) => offerDropped(offered, entry, ""));
  else if (file) compareWithZip(file);
}
