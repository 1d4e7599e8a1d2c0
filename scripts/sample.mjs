// Packs the sample that the recipes in fixtures/ write, as a link would carry it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { deflateSync } from "node:zlib";
import { root, run } from "./shell.mjs";

const FIRST_VIEW = { address: { path: "VIDEO/GEO/WARDEN.BGF", part: "" }, look: { marksMissing: true } };

/** Each file below a folder, as its path from there and its bytes. */
export function readTree(folder) {
  const entries = readdirSync(folder, { recursive: true }).sort();
  const paths = entries.filter((path) => statSync(join(folder, path)).isFile());
  return paths.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]);
}

export async function buildSample() {
  run("cargo", [
    "run",
    "--quiet",
    "--package",
    "texeltrace-fixtures",
    "--example",
    "write",
    "--",
    "fixtures/out",
  ]);
  const core = await import("#core");
  core.initSync({ module: readFileSync(join(root, "dist/wasm/core_bg.wasm")) });
  const files = readTree(join(root, "fixtures/out/sample"));
  const paths = files.map(([path]) => path);
  const contents = files.map(([, bytes]) => bytes);
  return deflateSync(core.packBundle(JSON.stringify(FIRST_VIEW), paths, contents), { level: 9 });
}
