import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { init, mesh } from "texeltrace";
import { chunk, f4, s0, u2 } from "../browser/writers.mjs";
import { sample } from "../support/inputs.mjs";

const cage = chunk(
  "FORM",
  "LWO2",
  chunk("LAYR", u2(0, 0), f4(1, 2, 3), s0("flag")),
  chunk("PNTS", f4(0, 0, 0, 0, 8, 0, 8, 8, 0, 8, 0, 0)),
  chunk("VMAP", "TXUV", u2(2), s0("spare"), u2(0), f4(0.5, 0.25)),
  chunk("VMAP", "MORF", u2(3), s0("lift"), u2(0), f4(0, 0, 16)),
  chunk("POLS", "SUBD", u2(4, 0, 1, 2, 3)),
);

before(() => init());

test("a mesh is the cage, with its layers and the maps that nothing reads", () => {
  const { positions, maps, layers, surfaces } = mesh(cage);
  assert.equal(positions.length, 4 * 3);
  assert.deepEqual([...maps[0].subarray(0, 2)], [0.5, 0.25]);
  assert.deepEqual(surfaces[0].maps, [{ kind: "uv", name: "spare" }]);
  assert.deepEqual([layers[0].name, layers[0].pivot], ["flag", [1, 2, 3]]);
});

test("options morph it and then subdivide it", () => {
  const { positions } = mesh(cage, "", { subdivision: 1, morphs: [{ name: "lift", amount: 0.5 }] });
  assert.equal(positions.length, 16 * 3);
  assert.deepEqual([...positions.subarray(0, 3)], [1, 1, 6]);
});

test("a Division model's mesh follows its two switches", () => {
  const model = readFileSync(sample("VIDEO/GEO/WARDEN.BGF"));
  const plain = mesh(model);
  const flipped = mesh(model, "", { flipV: true });
  const turned = mesh(model, "", { flipFronts: true });
  assert.deepEqual(flipped.positions, plain.positions);
  assert.notDeepEqual(flipped.maps, plain.maps);
  assert.notDeepEqual([turned.positions, turned.indices], [plain.positions, plain.indices]);
});

test("each of its levels has a mesh", () => {
  const model = readFileSync(sample("VIDEO/GEO/WARDEN.BGF"));
  const triangles = (level) =>
    mesh(model, "", { level }).parts.reduce((sum, part) => sum + part.triangles[1] / 3, 0);
  assert.ok(triangles(0) > triangles(1) && triangles(1) > triangles(2) && triangles(2) > 0);
  assert.throws(
    () => mesh(model, "WARDEN.BGF", { level: 3 }),
    /WARDEN.BGF: There is no level 3: it has 3 levels/,
  );
});
