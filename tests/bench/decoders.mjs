// The contest between decoders, wherever they run.
//
// A decoder has a `name`, the `formats` that it reads, `hashes(files)` of its RGBA, and a `clock(files)`.

import { imageSets } from "./images.mjs";
import { faster, rate, sum, times } from "./rows.mjs";
import { race } from "./timing.mjs";

const GOAL = 6;
/** A decoder that costs at most this many times the filling of its result has nothing left to gain. */
const AT_THE_LIMIT = 1.3;

function rightlyDecoded(decoder, files) {
  const hashes = decoder.hashes(files);
  return files.filter((file, at) => hashes[at] === file.hash);
}

/** Each peer is raced on the files that it gets right, and so are we. The row is of the closest race. */
function contest({ title, files }, { label, ours, peers, fill }) {
  if (rightlyDecoded(ours, files).length < files.length) throw new Error(`Wrong pixels: ${label}, ${title}.`);
  const races = peers
    .filter((peer) => peer.formats.includes(files[0].format))
    .map((peer) => ({ peer, agreed: rightlyDecoded(peer, files) }))
    .filter(({ agreed }) => agreed.length > 0);
  const run = (entry, rounds) => {
    const [own, theirs, floor] = race(
      [ours, entry.peer, fill].map((one) => one.clock(entry.agreed)),
      rounds,
    );
    return { ...entry, own, theirs, floor, ratio: theirs / own };
  };
  const closest = (results) => results.reduce((a, b) => (a.ratio < b.ratio ? a : b));
  // Heats spare the full race those that are far behind.
  const heats = races.map((entry) => run(entry, 2));
  const finalists = heats.filter(({ ratio }) => ratio < 2 * closest(heats).ratio);
  const { peer, agreed, own, theirs, floor } = closest(finalists.map((entry) => run(entry)));

  const row = faster(GOAL, {
    work: `${label}: ${title}`,
    ours: own,
    peer: files.length > 1 ? `${peer.name}, ${agreed.length} of ${files.length} files` : peer.name,
    theirs,
    show: rate(
      sum(agreed, (file) => file.pixels),
      "Mpx",
    ),
  });
  return {
    ...row,
    ratio: `${row.ratio}; ${times(own / floor)} the fill`,
    target: `${row.target}, or ${AT_THE_LIMIT}× the fill`,
    met: row.met || own / floor <= AT_THE_LIMIT,
  };
}

/** A row for each set of images. `fill` only allocates and fills each result: no decoder can be faster than that. */
export const contests = (field) => imageSets().map((set) => contest(set, field));
