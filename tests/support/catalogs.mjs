// What the package's tests start from.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Catalog } from "texeltrace";
import { readTree } from "../../scripts/sample.mjs";

/** A catalog of every file below a folder, each with `prefix` before its path. */
export function catalogOf(folder, prefix = "") {
  const catalog = new Catalog();
  for (const [path, bytes] of readTree(folder)) catalog.add(prefix + path, bytes);
  return catalog;
}

/** An empty folder that lasts as long as the test whose context this is. */
export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "texeltrace-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
