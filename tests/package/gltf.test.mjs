import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { Catalog, init } from "texeltrace";
import { readTree } from "../../scripts/sample.mjs";
import { catalogOf } from "../support/catalogs.mjs";
import { complaints, jsonOf } from "../support/gltf.mjs";
import { sample, shared, texeltrace, withoutCorpora, writeArchive } from "../support/inputs.mjs";

const scratch = mkdtempSync(join(tmpdir(), "texeltrace-"));

before(() => init());
after(() => rmSync(scratch, { recursive: true }));

/** Exports each model below a folder, has it validated, and returns how many there were. */
async function validModelsOf(folder, name, ...options) {
  const out = join(scratch, name);
  texeltrace("export", folder, "--format", "glb", "--out", out, ...options);
  const files = readTree(out);
  for (const [path, glb] of files) assert.deepEqual(await complaints(glb), [], path);
  return files.length;
}

/** All that two files must agree in, with each PNG as its pixels. */
function parts(glb) {
  const bytes = Buffer.from(glb);
  const length = bytes.readUInt32LE(12);
  const json = jsonOf(glb);
  const view = (index) => {
    const { byteOffset, byteLength } = json.bufferViews[index];
    return bytes.subarray(28 + length + byteOffset).subarray(0, byteLength);
  };
  const contents = json.bufferViews.map((_, index) => view(index));
  for (const { bufferView } of json.images ?? []) contents[bufferView] = PNG.sync.read(view(bufferView)).data;
  return { materials: json.materials, meshes: json.meshes, contents };
}

test("Khronos's validator has no complaint about any real object or scene", {
  skip: withoutCorpora,
}, async () => {
  assert.equal(await validModelsOf(join(shared, "corpus/lightwave"), "objects", "--size", "256"), 240);
  assert.equal(await validModelsOf(join(shared, "corpus/scenes"), "projects", "--size", "256"), 239);
});

test("nor about Division's models", { skip: withoutCorpora }, async () => {
  assert.equal(await validModelsOf(writeArchive(join(scratch, "archive"), 0.02).tree, "division"), 26);
});

test("the package writes the sample's models as the command does, and they are valid", async () => {
  const catalog = catalogOf(sample());
  assert.equal(await validModelsOf(sample(), "sample", "--size", "128"), 3);
  for (const [path, native] of readTree(join(scratch, "sample"))) {
    const glb = catalog.glb(path.slice(0, -".glb".length), { size: 128 });
    assert.deepEqual(await complaints(glb), [], path);
    // Only the PNGs' compression differs.
    assert.deepEqual(parts(glb), parts(native), path);
  }
});

test("the package reads an object's PNG and JPEG images, and tells what is lost", {
  skip: withoutCorpora,
}, () => {
  const folder = join(shared, "corpus/lightwave");
  const catalog = catalogOf(folder);
  const [{ file }] = catalog.report().links.filter(({ target }) => /\.jpe?g$/i.test(target));
  const { materials } = parts(catalog.glb(file, { size: 64 }));
  assert.ok(materials.some((material) => material.pbrMetallicRoughness.baseColorTexture));

  const alone = new Catalog();
  const notes = [];
  alone.add("alone.lwo", readFileSync(join(folder, file)));
  alone.glb("alone.lwo", { onNote: (note) => notes.push(note) });
  assert.match(notes.join("\n"), /^alone\.lwo: .*\.jpe?g.*left out/im);
});
