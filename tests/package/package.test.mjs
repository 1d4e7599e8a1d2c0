import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { before, test } from "node:test";
import { Catalog, decode, init, mesh, parse } from "texeltrace";
import { readTree } from "../../scripts/sample.mjs";
import { corpus, sample, texeltrace, withoutCorpora } from "../support/inputs.mjs";

const skin = readFileSync(sample("VIDEO/TEX/WARDEN.BSL"));

before(async () => {
  assert.throws(() => parse(skin, "WARDEN.BSL"), /await init\(\) first/);
  await init();
});

function sampleCatalog() {
  const catalog = new Catalog();
  for (const [path, bytes] of readTree(sample())) catalog.add(path, bytes);
  return catalog;
}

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
  assert.deepEqual(sampleCatalog().report(), JSON.parse(texeltrace("check", sample(), "--json")));
});

test("a slice is RGBA that the caller owns", () => {
  const first = decode(skin, "WARDEN.BSL", { slice: 2 });
  const words = new Uint32Array(Uint8Array.from(skin.subarray(-4 * 128 * 128)).buffer);
  const expected = Uint8ClampedArray.from(
    [...words].flatMap((word) => [...Array(3).fill(((word >>> 20) & 15) << 4), 255]),
  );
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

test("no mutation of a fixture traps the wasm, where sizes have 32 bits", () => {
  let seed = 1;
  const random = (below) => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return (seed >>> 8) % below;
  };
  let tried = 0;
  for (const [path, original] of readTree(sample())) {
    for (let round = 0; round < 300; round++, tried++) {
      const bytes = Buffer.from(original);
      const at = random(round % 2 ? 64 : bytes.length) % (bytes.length - 4);
      bytes.set(
        [[255, 255, 255, 255], [255, 255, 255, 127], [0, 0, 0, 128], [255, 255], [0], [random(256)]][
          random(6)
        ],
        at,
      );
      const catalog = new Catalog();
      for (const use of [
        () => catalog.add(path, bytes),
        () => catalog.structure(path),
        () => catalog.trace(path, 0, 0),
        () => catalog.chains(path),
      ]) {
        try {
          use();
        } catch (error) {
          assert.ok(!(error instanceof WebAssembly.RuntimeError), `${path}, round ${round}: ${error}`);
        }
      }
      catalog.free();
    }
  }
  assert.equal(tried, 4500);
});

test("a catalog gives chains, pictures and traces, and follows additions and removals", () => {
  const catalog = sampleCatalog();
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
