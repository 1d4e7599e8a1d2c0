import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { before, test } from "node:test";
import { Catalog, decode, init, mesh, parse } from "texeltrace";
import { readTree } from "../../scripts/sample.mjs";
import { catalogOf } from "../support/catalogs.mjs";
import { corpus, sample, texeltrace, withoutCorpora } from "../support/inputs.mjs";

const SLICE_2_SHIFT = 20;
const skin = readFileSync(sample("VIDEO/TEX/WARDEN.BSL"));

before(async () => {
  assert.throws(() => parse(skin, "WARDEN.BSL"), /await init\(\) first/);
  await init();
});

test("the real images give their hashes through the wasm", { skip: withoutCorpora }, () => {
  const images = corpus("raster");
  assert.equal(images.length, 206);
  for (const { file, path, expected } of images) {
    const { width, height, data, complete } = decode(readFileSync(file), path);
    const sha256 = expected.sha256 && createHash("sha256").update(data).digest("hex");
    assert.deepEqual(
      [width, height, sha256, complete],
      [expected.width, expected.height, expected.sha256, true],
      path,
    );
  }
});

test("the real objects read the same in wasm as natively", { skip: withoutCorpora }, () => {
  const objects = corpus("lightwave");
  assert.equal(objects.length, 240);
  for (const { file, path, expected } of objects) {
    const bytes = readFileSync(file);
    assert.deepEqual(parse(bytes, basename(file)), JSON.parse(texeltrace("inspect", file, "--json")), path);
    assert.equal(
      mesh(bytes).parts.reduce((sum, { triangles }) => sum + triangles[1] / 3, 0),
      expected.triangles,
      path,
    );
  }
});

test("the sample parses and resolves the same in wasm as natively", () => {
  const files = readTree(sample());
  assert.equal(files.length, 15);
  for (const [path, bytes] of files)
    assert.deepEqual(
      parse(bytes, basename(path)),
      JSON.parse(texeltrace("inspect", sample(path), "--json")),
      path,
    );
  assert.deepEqual(catalogOf(sample()).report(), JSON.parse(texeltrace("check", sample(), "--json")));
});

test("a slice is RGBA that the caller owns", () => {
  const first = decode(skin, "WARDEN.BSL", { slice: 2 });
  const words = new Uint32Array(Uint8Array.from(skin.subarray(-4 * 128 * 128)).buffer);
  const greys = [...words].map((word) => ((word >>> SLICE_2_SHIFT) & 15) << 4);
  const expected = Uint8ClampedArray.from(greys.flatMap((grey) => [grey, grey, grey, 255]));
  // This would overwrite the first, if that were a view of the wasm's memory.
  decode(skin, "WARDEN.BSL", { slice: "rgb444" });
  assert.deepEqual(first, { width: 128, height: 128, data: expected, complete: true });
});

test("any view of bytes will do", () => {
  const shifted = Uint8Array.of(9, ...skin).buffer;
  for (const bytes of [Uint8Array.from(skin).buffer, new DataView(shifted, 1)])
    assert.equal(parse(bytes).format, "BSL");
  assert.throws(() => parse("DIV-BSL2"), TypeError);
});

test("bad input gives a finding or an error that names the file, the place and the cause", () => {
  assert.equal(parse(skin.subarray(0, 5000), "CUT.BSL").findings[0].code, "truncated");
  assert.equal(decode(skin.subarray(0, 5000), "CUT.BSL").complete, false);
  assert.throws(
    () => decode(skin.subarray(0, 10), "CUT.BSL"),
    /CUT.BSL, byte 8: The file ends inside the width/,
  );
  assert.throws(() => decode(skin, "WARDEN.BSL", { slice: 6 }), /BILINEAR/);
});

test("a catalog gives chains, pictures and traces, and follows additions and removals", () => {
  const catalog = catalogOf(sample());
  const names = (target) => catalog.chains(target)[0].links.map(({ name }) => name);
  assert.deepEqual(names("warden:crest"), [
    "WARDEN.BMF",
    "crest",
    "crest_tex",
    "WARDEN.BSL",
    "slice 2",
    "ember",
  ]);
  assert.equal(
    catalog.trace("warden:crest", 0, 0).at(-1).value,
    catalog.picture("warden:crest").data.subarray(0, 3).join(", "),
  );
  assert.deepEqual(
    catalog.find({ text: "winter", kind: undefined }).map(({ name }) => name),
    ["body_winter"],
  );

  assert.equal(catalog.overview().missingMaps[0].name, "scorch");
  catalog.add("SCORCH.BSL", skin);
  assert.equal(catalog.chains("warden:scorch")[0].status, "textured");
  assert.equal(catalog.remove("SCORCH.BSL"), true);
  assert.equal(catalog.chains("warden:scorch")[0].status, "missing-map");
});

test("the same bytes are added only once under one path", () => {
  const catalog = new Catalog();
  const add = (text) => catalog.add("A.GAT", Buffer.from(`[colors]\n${text}=1\n`));
  const paths = ["red", "red", "tan", "tan", "red"].map(add);
  assert.deepEqual(paths, ["A.GAT", "A.GAT", "copy 2/A.GAT", "copy 2/A.GAT", "A.GAT"]);
  assert.equal(catalog.overview().files, 2);
  catalog.remove("A.GAT");
  assert.equal(add("red"), "A.GAT");
  assert.equal(catalog.overview().files, 2);
});
