// `texeltrace export X.lwo --out X.glb` beside `assimp export`, on geometry alone: neither finds any image.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { assimp, isAgreed, oneByOne, requireAssimp } from "./assimp.mjs";
import { landscape } from "./recipes.mjs";
import { count, faster } from "./rows.mjs";
import { cached, cli, scratch, shared } from "./subjects.mjs";
import { command, race } from "./timing.mjs";

const GRID_SIDE = 708;

/** assimp takes one file at a time, so it is given a process for each core. */
function asFolder(files) {
  const folder = scratch("objects");
  const out = scratch("models");
  const afresh = (path) => {
    rmSync(path, { recursive: true, force: true });
    mkdirSync(path);
  };
  afresh(folder);
  const names = files.map((_, at) => `${at}.lwo`);
  for (const [at, file] of files.entries()) copyFileSync(file, join(folder, names[at]));

  const clock = (words, input) => () => {
    afresh(out);
    const seconds = command(words, { cwd: folder, input, stdio: ["pipe", "ignore", "pipe"] })();
    assert.equal(readdirSync(out).length, files.length);
    return seconds;
  };
  const inParallel = [
    "xargs",
    "-P",
    String(availableParallelism()),
    "-I",
    "%",
    ...assimp("%", join(out, "%.glb")),
  ];
  const [own, theirs] = race([
    clock([cli, "export", ".", "--format", "glb", "--out", out]),
    clock(inParallel, names.join("\n")),
  ]);
  return faster(4, {
    work: "`export` to GLB: those objects as one folder",
    ours: own,
    peer: "assimp on every core",
    theirs,
  });
}

/** Each object in a folder of its own, apart from its images. */
function corpus() {
  const paths = Object.keys(JSON.parse(readFileSync(shared("corpus/lightwave/expected.json"), "utf8")));
  const folder = cached("lone-objects", (draft) => {
    for (const [at, path] of paths.entries()) {
      mkdirSync(join(draft, String(at)));
      copyFileSync(shared(`corpus/lightwave/${path}`), join(draft, String(at), "model.lwo"));
    }
  });
  return paths.map((_, at) => join(folder, String(at), "model.lwo"));
}

export default async function measure() {
  requireAssimp();
  const large = cached("landscape", (draft) => writeFileSync(join(draft, "land.lwo"), landscape(GRID_SIDE)));
  const land = join(large, "land.lwo");
  assert.ok(isAgreed(land));
  const all = corpus();
  const agreed = all.filter(isAgreed);
  return [
    oneByOne(`${count(GRID_SIDE ** 2)} polygons`, "assimp", [land]),
    oneByOne(
      "the corpus, a process for each object",
      `assimp, ${agreed.length} of ${all.length} files`,
      agreed,
    ),
    asFolder(agreed),
  ];
}
