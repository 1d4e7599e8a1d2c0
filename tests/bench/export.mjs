// `texeltrace export` beside Pillow, with its default settings and a process for each core.

import assert from "node:assert/strict";
import { copyFileSync, rmSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { archive, filesBelow } from "./archive.mjs";
import { COMMON_KINDS, fromCorpus } from "./images.mjs";
import { count, faster, megabytes, sum, times } from "./rows.mjs";
import { cached, cli, pythonPeers, scratch } from "./subjects.mjs";
import { command, execute, race } from "./timing.mjs";

const LEAST_SHARE = 0.9;
/** What peers.py prints in place of a hash. */
const UNREADABLE = "-";

const pillowHashes = (paths) => execute([...pythonPeers(), "hash", "Pillow", ...paths]).stdout.split("\n");

function compare(title, folder) {
  const files = filesBelow(folder);
  const python = pythonPeers();
  const outs = [scratch("export-ours"), scratch("export-pillow")];
  const afresh = (out, words) => () => {
    rmSync(out, { recursive: true, force: true });
    return command(words, { cwd: folder })();
  };
  const [ours, theirs] = race([
    afresh(outs[0], [cli, "export", folder, "--out", outs[0]]),
    afresh(outs[1], [...python, "export", outs[1], ...files]),
  ]);

  const pngs = outs.map((out) => files.map((file) => join(out, `${file}.png`)));
  const [ourHashes, theirHashes] = pngs.map(pillowHashes);
  assert.ok(!ourHashes.includes(UNREADABLE), "Pillow cannot read one of our PNGs");
  assert.deepEqual(ourHashes, theirHashes);
  const [ourBytes, theirBytes] = pngs.map((paths) => sum(paths, (path) => statSync(path).size));
  for (const out of outs) rmSync(out, { recursive: true });
  return [
    faster(2, {
      work: `\`export\`, ${count(files.length)} ${title}`,
      ours,
      peer: "Pillow",
      theirs,
    }),
    {
      work: "The size of those PNGs",
      ours: megabytes(ourBytes),
      peer: "Pillow",
      theirs: megabytes(theirBytes),
      ratio: times(theirBytes / ourBytes),
      target: `theirs at least ${LEAST_SHARE}× ours`,
      met: theirBytes >= ourBytes * LEAST_SHARE,
    },
  ];
}

/** Copies files into a folder of their own, so that both sides have the same work and no more. */
function gathered(name, paths) {
  return cached(name, (draft) => {
    for (const [at, path] of paths.entries()) copyFileSync(path, join(draft, `${at}${extname(path)}`));
  });
}

export default async function measure() {
  const tree = archive(1);
  const bitmaps = filesBelow(tree).filter((file) => /\.(PCC|TGA)$/.test(file));
  const bitmapPaths = bitmaps.map((file) => join(tree, file));
  const corpus = COMMON_KINDS.flatMap(fromCorpus);
  const hashes = pillowHashes(corpus.map((file) => file.path));
  const agreed = corpus.filter((file, at) => file.hash === hashes[at]);
  const agreedPaths = agreed.map((file) => file.path);
  return [
    ...compare("bitmaps of the archive", gathered("bitmaps", bitmapPaths)),
    ...compare("images of the corpus", gathered("corpus", agreedPaths)),
  ];
}
