// `texeltrace export X.lwo --out X.glb` beside `assimp export`, on geometry alone: neither finds any image.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fail, output } from "../../scripts/shell.mjs";
import { landscape } from "./recipes.mjs";
import { count, faster, sum } from "./rows.mjs";
import { cached, cli, scratch, shared } from "./subjects.mjs";
import { command, execute, race } from "./timing.mjs";

const GRID_SIDE = 708;
const TRIANGLES = 4;
const ROUNDS = 3;

const ours = (file, out) => [cli, "export", file, "--out", out];
const assimp = (file, out) => ["assimp", "export", file, out, "-fglb2"];

/** What a program's GLB holds; nothing if it fails. */
function outcome(program, file) {
  const out = scratch("model.glb");
  try {
    execute(program(file, out));
  } catch {
    return undefined;
  }
  const glb = readFileSync(out);
  const { meshes = [], accessors, images } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  const faces = meshes
    .flatMap((mesh) => mesh.primitives)
    .filter(({ mode = TRIANGLES }) => mode === TRIANGLES);
  return {
    triangles: sum(faces, ({ indices }) => accessors[indices].count / 3),
    isBaked: images !== undefined,
  };
}

/** Whether both do the same work: the same triangles, and nothing to bake. */
function isAgreed(file) {
  const own = outcome(ours, file);
  return own && !own.isBaked && own.triangles === outcome(assimp, file)?.triangles;
}

function oneByOne(title, peer, files) {
  const all = (program) => () =>
    sum(files, (file) => {
      const out = scratch("model.glb");
      rmSync(out, { force: true });
      return command(program(file, out))();
    });
  const [own, theirs] = race([all(ours), all(assimp)], ROUNDS);
  return faster(4, { work: `\`export\` to GLB: ${title}`, ours: own, peer, theirs });
}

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
  if (!output("assimp", ["version"])) fail("This section needs assimp, which is in Debian's assimp-utils.");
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
