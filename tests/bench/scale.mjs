// Ten times the files, pixels, polygons, items and keys, beside the usual amount.

import { archive } from "./archive.mjs";
import { drawn, INDEXED_PCX } from "./images.mjs";
import { crowd, landscape } from "./recipes.mjs";
import { megabytes, within } from "./rows.mjs";
import { newCore, openSession } from "./sessions.mjs";
import { cli } from "./subjects.mjs";
import { command, execute, passes, race } from "./timing.mjs";

/** Node cannot ask what a child used, but Python can. */
const PEAK = `
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))`;

const peakMemory = (words) => Number(execute(["python3", "-c", PEAK, ...words]).stdout);

function rows(work, peer, clocks, memories) {
  const row = (cost, [theirs, ours], show) =>
    within(12, { work: `${work}: ${cost}`, ours, peer, theirs, show });
  return [row("time", race(clocks)), row("memory", memories, megabytes)];
}

function checking() {
  const checks = [1, 10].map((scale) => [cli, "check", archive(scale)]);
  const clocks = checks.map((words) => command(words, { mayFind: true }));
  return rows("`check`, ten times the files", "4,572 files", clocks, checks.map(peakMemory));
}

/** Each input has an instance of its own. Wasm's memory never shrinks, so its growth in one call is the peak. */
async function inWasm({ work, peer, call, inputs }) {
  const clocks = [];
  const memories = [];
  for (const input of inputs) {
    const { core, memory } = await newCore();
    const before = memory.buffer.byteLength;
    call(core, input);
    memories.push(memory.buffer.byteLength - before);
    clocks.push(passes([core], () => call(core, input)));
  }
  return rows(work, peer, clocks, memories);
}

/** Moving items that share ten objects, with a key each second. */
function scene(items, seconds) {
  const names = Array.from({ length: 10 }, (_, at) => `piece${at}.lwo`);
  const objects = names.map((name) => [name, landscape(4)]);
  return [["scene.lws", Buffer.from(crowd(names, items, seconds))], ...objects];
}

function openAndExport(core, files) {
  const session = openSession(core, files);
  session.glb({ path: "scene.lws", part: "" }, {});
  session.free();
}

const wasmJobs = () => [
  {
    work: "wasm `decode()`, ten times the pixels",
    peer: "a 648² PCX",
    call: (core, bytes) => core.decode(bytes, "", ""),
    inputs: [648, 2048].map((side) => drawn(INDEXED_PCX, "wizard", side).bytes),
  },
  {
    work: "wasm `mesh()`, ten times the polygons",
    peer: "24,964 polygons",
    call: (core, bytes) => core.mesh(bytes, "", { subdivision: 0 }, 0),
    inputs: [158, 500].map(landscape),
  },
  {
    work: "wasm scene to GLB, ten times the items",
    peer: "1,000 items",
    call: openAndExport,
    inputs: [1000, 10_000].map((items) => scene(items, 2)),
  },
  {
    work: "wasm scene to GLB, ten times the keys and frames",
    peer: "100 items with 20 keys a channel",
    call: openAndExport,
    inputs: [20, 200].map((keys) => scene(100, keys - 1)),
  },
];

export default async function measure() {
  const all = checking();
  for (const job of wasmJobs()) all.push(...(await inWasm(job)));
  return all;
}
