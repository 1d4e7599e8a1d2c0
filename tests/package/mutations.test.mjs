// No damaged file traps the wasm, where sizes have 32 bits and so overflow sooner than in the Rust tests.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Catalog, init } from "texeltrace";
import { readTree } from "../../scripts/sample.mjs";
import { sample } from "../support/inputs.mjs";

before(() => init());

const ROUNDS = 300;
const HEADER_BYTES = 64;
/** The numbers at the edges of their types. */
const EXTREMES = [[255, 255, 255, 255], [255, 255, 255, 127], [0, 0, 0, 128], [255, 255], [0]];

const USES = {
  add: (catalog, path, bytes) => catalog.add(path, bytes),
  structure: (catalog, path) => catalog.structure(path),
  trace: (catalog, path) => catalog.trace(path, 0, 0),
  chains: (catalog, path) => catalog.chains(path),
};

/** A linear congruential generator of whole numbers below a bound. */
function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % below;
  };
}

/** A copy with a few bytes replaced, among the first `reach`. */
function mutated(original, reach, random) {
  const bytes = Buffer.from(original);
  const at = random(reach) % (bytes.length - 4);
  const patches = [...EXTREMES, [random(256)]];
  bytes.set(patches[random(patches.length)], at);
  return bytes;
}

/** The names of the uses that gave an answer. The others may refuse, but not trap. */
function usesThatAnswer(path, bytes, where) {
  const catalog = new Catalog();
  const answered = [];
  for (const [name, use] of Object.entries(USES)) {
    try {
      use(catalog, path, bytes);
      answered.push(name);
    } catch (error) {
      assert.ok(!(error instanceof WebAssembly.RuntimeError), `${where}, ${name}: ${error}`);
    }
  }
  catalog.free();
  return answered;
}

test("no mutation of a fixture traps the wasm", () => {
  const files = readTree(sample());
  assert.equal(files.length, 15);
  const random = randomFrom(1);
  const answered = new Set();
  for (const [path, original] of files) {
    for (let round = 0; round < ROUNDS; round++) {
      const bytes = mutated(original, round % 2 ? HEADER_BYTES : original.length, random);
      for (const name of usesThatAnswer(path, bytes, `${path}, round ${round}`)) answered.add(name);
    }
  }
  // A use that always throws, as one that has been renamed would, tests nothing.
  assert.deepEqual(answered, new Set(Object.keys(USES)));
});
