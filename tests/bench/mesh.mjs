// From a LightWave object's bytes to triangles with normals and UVs, beside three.js.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { LoadingManager, Texture, TextureLoader } from "three";
import { LWOLoader } from "three/addons/loaders/LWOLoader.js";
import { corpus } from "../support/inputs.mjs";
import { landscape } from "./recipes.mjs";
import { count, faster, rate, sum } from "./rows.mjs";
import { loadPackage } from "./subjects.mjs";
import { passes, race } from "./timing.mjs";

// Neither side loads images here.
TextureLoader.prototype.load = () => new Texture();

/** three.js logs whatever it skips, which would be slow as well as noisy. */
function quietly(work) {
  const { log, warn, error } = console;
  console.log = console.warn = console.error = () => {};
  try {
    return work();
  } finally {
    Object.assign(console, { log, warn, error });
  }
}

const loader = quietly(() => new LWOLoader(new LoadingManager()));
const three = ({ bytes }) => loader.parse(bytes.buffer, "", "object");

function trianglesInThree(file) {
  let corners = 0;
  const add = ({ isMesh, geometry }) => {
    if (isMesh) corners += geometry.index.count;
  };
  try {
    for (const mesh of three(file).meshes) mesh.traverse(add);
    return corners / 3;
  } catch {
    return undefined;
  }
}

function realObjects() {
  const solid = corpus("lightwave").filter(({ expected }) => expected.triangles > 0);
  return solid.map(({ file, expected }) => ({
    bytes: new Uint8Array(readFileSync(file)),
    triangles: expected.triangles,
  }));
}

const grid = (side) => [{ bytes: new Uint8Array(landscape(side)), triangles: 2 * side * side }];

export default async function measure() {
  const { mesh } = await loadPackage();
  const ours = ({ bytes }) => mesh(bytes);
  const triangles = (file) => sum(ours(file).parts, (part) => part.triangles[1] / 3);
  const compare = ([title, files]) => {
    const agreed = files.filter((file) => trianglesInThree(file) === file.triangles);
    assert.ok(agreed.length > 0, `three.js gets nothing right: ${title}`);
    for (const file of agreed) assert.equal(triangles(file), file.triangles);
    const [own, theirs] = race([passes(agreed, ours), passes(agreed, three)]);
    return faster(15, {
      work: `wasm \`mesh()\`: ${title}`,
      ours: own,
      peer: `three's LWOLoader${files.length > 1 ? `, ${agreed.length} of ${files.length} files` : ""}`,
      theirs,
      show: rate(
        sum(agreed, (file) => file.bytes.length),
        "MB",
      ),
    });
  };
  const grids = [16, 500].map((side) => [`${count(side * side)} polygons`, grid(side)]);
  return quietly(() => [["corpus", realObjects()], ...grids].map(compare));
}
