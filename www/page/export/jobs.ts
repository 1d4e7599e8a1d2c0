/** Exports that may take a while, and so show their progress and can be cancelled. */

import { proxy } from "comlink";
import type { Address, ExportFormat, Look } from "#core";
import { callUntil } from "../engine";
import type { Request } from "../engine/connection";
import { save } from "../files/save";
import { dismissTopic, notify, post, warn } from "../state/notices";
import { asTask } from "../state/progress";
import { counted } from "../text";
import { archiveStem } from "./names";

/** Work that is done within this time shows no progress. */
const UNNOTICED_MS = 150;

/** Notes are on the last export, and never on one before it. */
const NOTES = "export notes";

const WORDS: Record<ExportFormat, { noun: string; verb: string }> = {
  png: { noun: "picture", verb: "drawn" },
  glb: { noun: "model", verb: "converted" },
};

type OnProgress = (done: number, total: number) => void;

let isRunning = false;

/** Gives nothing if it is cancelled. */
async function withProgress<Result>(
  request: (onProgress: OnProgress) => Request<Result>,
): Promise<Result | undefined> {
  if (isRunning) throw new Error("Another export is under way.");
  isRunning = true;
  const exporting = asTask(({ cancelled, show }) => {
    const timer = setTimeout(() => show("Exporting"), UNNOTICED_MS);
    const onProgress: OnProgress = (done, total) => {
      clearTimeout(timer);
      show("Exporting", done, total);
    };
    return callUntil(cancelled, request(onProgress));
  });
  return exporting.finally(() => (isRunning = false));
}

function tellNotes(notes: string[]): void {
  const text = `Exported, with ${counted(notes.length, "note")} on what differs.`;
  if (notes.length > 0) post({ text, items: notes, topic: NOTES });
  else dismissTopic(NOTES);
}

export async function saveOne(
  format: ExportFormat,
  stem: string,
  address: Address,
  look: Look,
): Promise<void> {
  const result = await withProgress(() => (api) => api.exportOne(format, address, look));
  if (!result) return;
  tellNotes(result.notes);
  await save(stem, format, result.file);
}

export async function saveAll(format: ExportFormat, look: Look): Promise<void> {
  const result = await withProgress((onProgress) => (api) => api.exportAll(format, look, proxy(onProgress)));
  if (!result) return;
  const { file, count, skipped, notes } = result;
  const { noun, verb } = WORDS[format];
  if (skipped.length > 0) warn(`${counted(skipped.length, noun)} could not be ${verb}.`, skipped);
  if (count === 0) return notify(`There is no ${noun} to export.`);
  tellNotes(notes);
  await save(archiveStem(`${noun}s`, look), "zip", file);
}

/** Returns the size of the page that it saved, or nothing if it was cancelled. */
export async function saveReport(): Promise<number | undefined> {
  const page = await withProgress(() => (api) => api.exportReport());
  if (page) await save("report", "html", page);
  return page?.size;
}
