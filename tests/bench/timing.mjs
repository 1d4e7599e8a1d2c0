// Clocks. Contenders take turns and keep their best round, so a busy machine favours none of them.

import { spawnSync } from "node:child_process";

const ROUNDS = 7;
/** Long enough to take in the collections that a contender's own garbage causes. */
const SAMPLE_SECONDS = 0.05;

/** Each clock's least reading. A clock is a function that does some work and returns its seconds. */
export function race(clocks, rounds = ROUNDS) {
  const best = clocks.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [at, clock] of clocks.entries()) best[at] = Math.min(best[at], clock());
  }
  return best;
}

const now = () => performance.now() / 1000;

export function seconds(work) {
  const start = now();
  work();
  return now() - start;
}

/** A clock for one pass of `work` over `inputs`, averaged over as many passes as fill a sample. */
export const passes = (inputs, work) => () => {
  const start = now();
  let count = 0;
  do {
    for (const input of inputs) work(input);
    count++;
  } while (now() - start < SAMPLE_SECONDS);
  return (now() - start) / count;
};

/**
 * Runs a program to its end, and throws if it fails, so that no failure is timed as a fast run.
 * `mayFind` allows status 1, with which `check` says that it found an error in the files.
 */
export function execute([program, ...args], { mayFind = false, ...options } = {}) {
  const result = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    ...options,
  });
  const isDone = result.status === 0 || (mayFind && result.status === 1);
  if (!isDone) throw new Error(`${program} failed: ${result.error ?? result.stderr}`);
  return result;
}

/** A clock for a whole process, from start to exit, with its output thrown away. */
export const command = (words, options) => () =>
  seconds(() => execute(words, { stdio: ["ignore", "ignore", "pipe"], ...options }));
