// Baking one texel, beside the probe evaluating one point of the same surfaces. Both are in wasm.

import assert from "node:assert/strict";
import { readTree } from "../../scripts/sample.mjs";
import { cases, sample } from "../support/inputs.mjs";
import { faster, figure } from "./rows.mjs";
import { newCore, openSession } from "./sessions.mjs";
import { inPackage } from "./subjects.mjs";
import { passes, race } from "./timing.mjs";

const OBJECTS = [
  { title: "the sample's beacon", folder: sample("LIGHTWAVE"), path: "Objects/beacon.lwo" },
  { title: "a ball of Turbulence", folder: cases("layers"), path: "procedural-turbulence.lwo" },
];
/** Where the probed points are on screen, each way. */
const PLACES = [0.35, 0.425, 0.5, 0.575, 0.65];

/** A camera that faces a model, and the spots that it sees. */
function aim(session, address) {
  const { centre, distance } = session.mesh(address, {}).bounds;
  const [x, y, z] = centre;
  const eye = [x, y, z - distance];
  const camera = { eye, target: centre, light: eye, aspect: 1 };
  const picks = PLACES.flatMap((u) => PLACES.map((v) => session.pick(address, {}, camera, u, v)));
  return { camera, spots: picks.filter(Boolean) };
}

async function contest({ title, folder, path }) {
  const { core } = await newCore();
  const codecs = await import(inPackage("modules.js"));
  // Where a texel goes into several textures, it counts once.
  let texels = 0;
  const encodePng = (pixels) => {
    texels = Math.max(texels, pixels.width * pixels.height);
    return codecs.encodePng(pixels);
  };
  const session = openSession(core, readTree(folder), { encodePng, decode: codecs.decodePicture });
  const address = { path, part: "" };
  const { camera, spots } = aim(session, address);
  const [baking, probing] = race(
    [
      passes([address], (model) => session.glb(model, {})),
      passes(spots, (spot) => session.probe(path, {}, spot, camera)),
    ],
    3,
  );
  session.free();
  assert.ok(texels > 0 && spots.length > 0, "nothing was baked, or nothing probed");
  return faster(20, {
    work: `wasm \`glb()\`, for each texel of its largest texture: ${title}`,
    ours: baking / texels,
    peer: "the probe, for each point",
    theirs: probing / spots.length,
    show: (seconds) => `${figure(seconds * 1e6)} µs`,
  });
}

export default async function measure() {
  const rows = [];
  for (const object of OBJECTS) rows.push(await contest(object));
  return rows;
}
