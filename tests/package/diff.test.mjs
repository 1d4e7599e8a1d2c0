import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import { Catalog, init, initCodecs } from "texeltrace";
import { readTree } from "../../scripts/sample.mjs";
import { sample, texeltrace } from "../support/inputs.mjs";

before(() => Promise.all([init(), initCodecs()]));

function catalogOf(folder, prefix = "") {
  const catalog = new Catalog();
  for (const [path, bytes] of readTree(folder)) catalog.add(prefix + path, bytes);
  return catalog;
}

/** JSON writes `null` for what JavaScript leaves undefined. */
const withoutAbsent = (value) => JSON.parse(JSON.stringify(value, (_, field) => field ?? undefined));

test("a diff is the command's", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "texeltrace-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(sample(), folder, { recursive: true });
  const skin = readFileSync(sample("VIDEO/TEX/WARDEN.BSL"));
  skin[skin.length - 1] ^= 1;
  writeFileSync(join(folder, "VIDEO/TEX/WARDEN.BSL"), skin);
  rmSync(join(folder, "LIGHTWAVE/Objects/beacon.lwo"));

  const diff = catalogOf(sample()).diff(catalogOf(folder));
  assert.deepEqual(diff.changed, ["VIDEO/TEX/WARDEN.BSL"]);
  assert.equal(diff.details[0].comparison.pictures[0].changed, 1);
  assert.ok(diff.chains.some(({ to }) => to === "missing-object"));
  const printed = JSON.parse(texeltrace("diff", sample(), folder, "--json"));
  assert.deepEqual(withoutAbsent(diff), withoutAbsent(printed));
});

test("a top folder makes no difference, and a catalog is not compared with itself", () => {
  const catalog = catalogOf(sample());
  assert.match(catalog.diff(catalogOf(sample(), "BT/")).summary, /^The archives are the same/);
  assert.throws(() => catalog.diff(catalog), /two catalogs/);
});
