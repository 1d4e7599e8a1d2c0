// Ten times the files, pixels and polygons, beside the usual amount.

import { readFileSync } from "node:fs";
import { archive } from "./archive.mjs";
import { drawn, KINDS } from "./images.mjs";
import { landscape } from "./recipes.mjs";
import { megabytes, within } from "./rows.mjs";
import { cli, inPackage, loadPackage } from "./subjects.mjs";
import { command, execute, passes, race } from "./timing.mjs";

/** Node cannot ask what a child used, but Python can. */
const PEAK = `
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))`;

const peakMemory = (words) => Number(execute(["python3", "-c", PEAK, ...words]).stdout);

/** What the package passes on when it is given no options. */
const FURTHER_ARGUMENTS = { decode: [""], mesh: [{ subdivision: 0 }, 0] };

let instances = 0;

/** How far one call grows the memory of a new instance. Wasm's memory never shrinks, so that is its peak. */
async function wasmMemory(call, bytes) {
  const core = await import(`${inPackage("wasm/core.js")}?${instances++}`);
  const { memory } = core.initSync({
    module: readFileSync(inPackage("wasm/core_bg.wasm")),
  });
  const before = memory.buffer.byteLength;
  core[call](bytes, "", ...FURTHER_ARGUMENTS[call]);
  return memory.buffer.byteLength - before;
}

function rows(work, peer, clocks, memories) {
  const row = (cost, [theirs, ours], show) =>
    within(12, { work: `${work}: ${cost}`, ours, peer, theirs, show });
  return [row("time", race(clocks)), row("memory", memories, megabytes)];
}

export default async function measure() {
  const texeltrace = await loadPackage();
  const inWasm = async (work, peer, call, files) => {
    const clocks = files.map((bytes) => passes([bytes], texeltrace[call]));
    return rows(work, peer, clocks, await Promise.all(files.map((bytes) => wasmMemory(call, bytes))));
  };
  const checks = [1, 10].map((scale) => [cli, "check", archive(scale)]);
  const clocks = checks.map((words) => command(words, { mayFind: true }));
  const pictures = [648, 2048].map((side) => drawn(KINDS[0], "wizard", side).bytes);
  return [
    ...rows("`check`, ten times the files", "4,572 files", clocks, checks.map(peakMemory)),
    ...(await inWasm("wasm `decode()`, ten times the pixels", "a 648² PCX", "decode", pictures)),
    ...(await inWasm(
      "wasm `mesh()`, ten times the polygons",
      "24,964 polygons",
      "mesh",
      [158, 500].map(landscape),
    )),
  ];
}
