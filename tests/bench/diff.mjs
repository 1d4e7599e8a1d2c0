// `texeltrace diff` on two folders, beside `diff -rq`, which says only which files differ.

import assert from "node:assert/strict";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { archive, filesBelow } from "./archive.mjs";
import { count, within } from "./rows.mjs";
import { cached, cli } from "./subjects.mjs";
import { command, execute, race } from "./timing.mjs";

const MOVED = "VIDEO/TEX/LOGO1.VTX";
const TOUCHED = "VIDEO/TEX/SKIN0.BSL";

const copy = (folder) => cpSync(archive(1), folder, { recursive: true });

/** One texel changes. */
function retouch(folder) {
  copy(folder);
  const skin = readFileSync(join(folder, TOUCHED));
  skin[skin.length - 1] ^= 1;
  writeFileSync(join(folder, TOUCHED), skin);
}

/** An image takes another name too, which breaks its chains. */
function retouchAndMove(folder) {
  retouch(folder);
  renameSync(join(folder, MOVED), join(folder, "VIDEO/TEX/SPARE.VTX"));
}

export const editedArchive = () => cached("archive-edited", retouchAndMove);

const diffOf = (other) =>
  JSON.parse(execute([cli, "diff", archive(1), other, "--json"], { mayFind: true }).stdout);

function row(work, other) {
  const folders = [archive(1), other];
  const contenders = [
    [cli, "diff", ...folders],
    ["diff", "-rq", ...folders],
  ];
  const [ours, theirs] = race(
    contenders.map((words) => command(words, { mayFind: true })),
    25,
  );
  return within(1.5, { work, ours, peer: "`diff -rq`", theirs });
}

export default async function measure() {
  const files = filesBelow(archive(1)).length;
  const same = cached("archive-copy", copy);
  const retouched = cached("archive-retouched", retouch);
  const edited = editedArchive();
  assert.equal(diffOf(same).same, files);
  assert.deepEqual(diffOf(retouched).changed, [TOUCHED]);
  const { removed, changed, chains } = diffOf(edited);
  assert.deepEqual([removed, changed], [[MOVED], [TOUCHED]]);
  assert.ok(chains.length > 0);
  return [
    row(`\`diff\`, ${count(files)} files, all the same`, same),
    row(`\`diff\`, ${count(files)} files, one image retouched`, retouched),
    row(`\`diff\`, ${count(files)} files, with chains that broke`, edited),
  ];
}
