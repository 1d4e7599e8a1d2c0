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

function compare(title, folder, files) {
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
  assert.equal(...pngs.map((paths) => execute([...python, "hash", "Pillow", ...paths]).stdout));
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
  const folder = cached(name, (draft) => {
    for (const [at, path] of paths.entries()) copyFileSync(path, join(draft, `${at}${extname(path)}`));
  });
  return [folder, filesBelow(folder)];
}

export default async function measure() {
  const tree = archive(1);
  const bitmaps = filesBelow(tree).filter((file) => /\.(PCC|TGA)$/.test(file));
  const corpus = COMMON_KINDS.flatMap(fromCorpus);
  const hashes = execute([
    ...pythonPeers(),
    "hash",
    "Pillow",
    ...corpus.map((file) => file.path),
  ]).stdout.split("\n");
  const agreed = corpus.filter((file, at) => file.hash === hashes[at]);
  return [
    ...compare(
      "bitmaps of the archive",
      ...gathered(
        "bitmaps",
        bitmaps.map((file) => join(tree, file)),
      ),
    ),
    ...compare(
      "images of the corpus",
      ...gathered(
        "corpus",
        agreed.map((file) => file.path),
      ),
    ),
  ];
}
