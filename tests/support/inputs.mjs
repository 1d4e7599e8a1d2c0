// Where tests find their inputs: our own fixtures, and the corpora that are kept outside the project.

import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { zipSync } from "fflate";
import { readTree } from "../../scripts/sample.mjs";
import { root } from "../../scripts/shell.mjs";

export const shared = join(root, "../shared");
export const sample = (path = "") => join(root, "fixtures/out/sample", path);
export const cases = (path = "") => join(root, "fixtures/out/cases", path);

/** Why tests of the corpora are skipped, if they are. In CI they never are. */
export const withoutCorpora =
  !existsSync(join(shared, "corpus")) && !process.env.CI && "The corpora are not in ../shared.";

/** Each file of a corpus, as its full path, its path within the corpus and what is expected of it. */
export function corpus(name) {
  const folder = join(shared, "corpus", name);
  return Object.entries(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"))).map(
    ([path, expected]) => ({ file: join(folder, path), path, expected }),
  );
}

/** Writes the synthetic archive below `folder`, and returns its tree and the right answers. */
export function writeArchive(folder, scale = 1) {
  execFileSync("python3", ["-B", join(shared, "tools/make_archive.py"), folder, "--scale", String(scale)]);
  return { tree: join(folder, "BT"), truth: JSON.parse(readFileSync(join(folder, "truth.json"), "utf8")) };
}

export const zipOf = (folder) => zipSync(Object.fromEntries(readTree(folder)), { level: 1 });

const programs = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug");

/** What a shell prints for a line that may call `texeltrace`. */
export const runInShell = (line, cwd) =>
  execSync(line, {
    cwd,
    encoding: "utf8",
    env: { ...process.env, PATH: programs + delimiter + process.env.PATH },
  });

/** What the command line prints, whatever its exit status. */
export function texeltrace(...args) {
  const program = join(programs, "texeltrace");
  try {
    return execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
  } catch (error) {
    if (!error.stdout) throw error;
    return error.stdout;
  }
}
