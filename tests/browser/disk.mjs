// Files on disk: those that a test writes for itself, and those that earlier releases wrote.

import { cpSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sample } from "../support/inputs.mjs";
import { test } from "./kit.mjs";

/** Writes files, given by path, below a folder, and returns the folder. */
export function writeFolder(folder, files) {
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

export function copyOfSample(name = "pod") {
  const folder = test.info().outputPath(name);
  cpSync(sample(), folder, { recursive: true });
  return folder;
}

/** A browser knows a change by the file's time, which it may hold only to the second. */
export function change(path, bytes) {
  writeFileSync(path, bytes);
  utimesSync(path, new Date(), new Date(Date.now() + 5000));
}

/** What is in `stored/` was written by format version 1. It must never be rewritten. */
export const storedFile = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url));
