// Synthetic game archives. At scale 1, one has as many files of each kind as the original: 4,572 in all.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { writeArchive } from "../support/inputs.mjs";
import { cached } from "./subjects.mjs";

/** The folder of an archive's tree. */
export function archive(scale = 1) {
  return join(
    cached(`archive-${scale}`, (folder) => writeArchive(folder, scale)),
    "BT",
  );
}

/** The answers that its generator expects. */
export function truth(scale = 1) {
  return JSON.parse(readFileSync(join(archive(scale), "../truth.json"), "utf8"));
}

/** The paths of the files below a folder, relative to it. */
export function filesBelow(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((file) => relative(folder, join(file.parentPath, file.name))).sort();
}
