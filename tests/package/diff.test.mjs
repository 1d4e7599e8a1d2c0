import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { init, initCodecs } from "texeltrace";
import { catalogOf, scratchFolder } from "../support/catalogs.mjs";
import { sample, texeltrace } from "../support/inputs.mjs";

before(() => Promise.all([init(), initCodecs()]));

/** JSON writes `null` for what JavaScript leaves undefined. */
const withoutAbsent = (value) => JSON.parse(JSON.stringify(value, (_, field) => field ?? undefined));

test("a diff is the command's", (context) => {
  const folder = scratchFolder(context);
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
