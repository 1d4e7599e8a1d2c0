// Division's own images in wasm. Nothing else reads them, so the measure is one copy of their pixels.

import assert from "node:assert/strict";
import { bsl, library, vtx } from "./recipes.mjs";
import { rate, within } from "./rows.mjs";
import { loadPackage } from "./subjects.mjs";
import { passes, race } from "./timing.mjs";

/** Each has more files, or more bytes, than a catalog's cache holds, so none is ever found there. */
const SIZES = [
  { side: 256, files: 40 },
  { side: 2048, files: 5 },
];

/** From blue to orange. */
const RAMP = [
  [0, 0, 1],
  [1, 1 / 3, 0],
];

function beside(work, inputs, draw) {
  const pictures = inputs.map((input) => draw(input).data);
  const [ours, theirs] = race([
    passes(inputs, draw),
    passes(pictures, (data) => new Uint8ClampedArray(data)),
  ]);
  const show = rate((inputs.length * pictures[0].length) / 4, "Mpx");
  return within(3, {
    work,
    ours,
    peer: "one copy of the output",
    theirs,
    show,
  });
}

function assertPixels({ data }, expected) {
  for (let at = 0; at < data.length / 4; at += 97) {
    assert.deepEqual([...data.subarray(at * 4, at * 4 + 4)], [...expected(at), 255]);
  }
}

function ramped({ Catalog }, { side, files }) {
  const catalog = new Catalog();
  const file = bsl(side);
  const maps = Array.from({ length: files }, (_, at) => `skin${at}`);
  for (const map of maps) catalog.add(`${map}.bsl`, Buffer.from(file));
  catalog.add("skins.bmf", library(maps, RAMP));
  const draw = (map) => catalog.picture(`skins:${map}`);
  const words = file.subarray(-side * side * 4);
  assertPixels(draw(maps[0]), (at) => {
    const level = words[at * 4 + 2] >> 4;
    return [level * 17, Math.round((level * 17) / 3), 255 - level * 17];
  });
  const row = beside(`wasm \`Catalog.picture()\`, uncached: BSL slice with its ramp, ${side}²`, maps, draw);
  catalog.free();
  return row;
}

function plain({ decode }, { side, files }) {
  const inputs = Array.from({ length: files }, () => vtx(side));
  const rgb = inputs[0].subarray(-side * side * 3);
  assertPixels(decode(inputs[0]), (at) => rgb.subarray(at * 3, at * 3 + 3));
  return beside(`wasm \`decode()\`: VTX, ${side}²`, inputs, (file) => decode(file));
}

export default async function measure() {
  const texeltrace = await loadPackage();
  return [ramped, plain].flatMap((compare) => SIZES.map((size) => compare(texeltrace, size)));
}
