// `texeltrace export X.lwo --out X.glb` beside `assimp export`, on geometry alone: neither finds any image.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

function compare(title, files) {
  const agreed = files.filter(isAgreed);
  assert.ok(agreed.length > files.length / 2);
  const all = (program) => () =>
    sum(agreed, (file) => {
      const out = scratch("model.glb");
      rmSync(out, { force: true });
      return command(program(file, out))();
    });
  const [own, theirs] = race([all(ours), all(assimp)], ROUNDS);
  const share = files.length > 1 ? `, ${agreed.length} of ${files.length} files` : "";
  return faster(4, { work: `\`export\` to GLB: ${title}`, ours: own, peer: `assimp${share}`, theirs });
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
  return [
    compare(`${count(GRID_SIDE ** 2)} polygons`, [join(large, "land.lwo")]),
    compare("the corpus, a process for each object", corpus()),
  ];
}
