// `texeltrace export` to GLB beside `assimp export`, a process for each file.

import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fail, output } from "../../scripts/shell.mjs";
import { jsonOf } from "../support/gltf.mjs";
import { faster, sum } from "./rows.mjs";
import { cli, scratch } from "./subjects.mjs";
import { command, execute, race } from "./timing.mjs";

const TRIANGLES = 4;
const ROUNDS = 3;

export function requireAssimp() {
  if (!output("assimp", ["version"])) fail("This section needs assimp, which is in Debian's assimp-utils.");
}

const ours = (file, out) => [cli, "export", file, "--out", out];
export const assimp = (file, out) => ["assimp", "export", file, out, "-fglb2"];

/** What a program's GLB holds; nothing if it fails. */
function outcome(program, file) {
  const out = scratch("model.glb");
  try {
    execute(program(file, out));
  } catch {
    return undefined;
  }
  const { nodes, meshes, accessors, images } = jsonOf(readFileSync(out));
  const drawn = nodes.flatMap(({ mesh }) => (mesh === undefined ? [] : meshes[mesh].primitives));
  const faces = drawn.filter(({ mode = TRIANGLES }) => mode === TRIANGLES);
  return {
    triangles: sum(faces, ({ indices }) => accessors[indices].count / 3),
    isBaked: images !== undefined,
  };
}

/** Whether both do the same work: the same triangles, and nothing to bake. */
export function isAgreed(file) {
  const own = outcome(ours, file);
  return own?.triangles > 0 && !own.isBaked && own.triangles === outcome(assimp, file)?.triangles;
}

/** A shell starts the processes, as a user's would. To start one from Node takes longer than most of them run. */
function loopOver(files, program) {
  const out = scratch("models");
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const lines = files.map((file, at) =>
    program(file, join(out, `${at}.glb`))
      .map(quoted)
      .join(" "),
  );
  return () => {
    rmSync(out, { recursive: true, force: true });
    mkdirSync(out);
    return command(["sh", "-e"], { input: lines.join("\n"), stdio: ["pipe", "ignore", "ignore"] })();
  };
}

export function oneByOne(title, peer, files) {
  const [own, theirs] = race([loopOver(files, ours), loopOver(files, assimp)], ROUNDS);
  return faster(4, { work: `\`export\` to GLB: ${title}`, ours: own, peer, theirs });
}
