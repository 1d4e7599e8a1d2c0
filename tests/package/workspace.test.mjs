import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { init } from "texeltrace";
import { catalogOf } from "../support/catalogs.mjs";
import { sample } from "../support/inputs.mjs";

before(() => init());

test("marks and substitutes reach a colleague who has the archive in another folder", () => {
  const mine = catalogOf(sample());
  const finding = mine.report().findings.find(({ code }) => code === "missing-map");
  mine.mark(finding, "accepted");
  mine.mark("warden:scorch", "ask", "On disc 2?");
  mine.substitute("map", "scorch", "VIDEO/TEX/HAZARD.VTX");

  const theirs = catalogOf(sample(), "tesla/");
  theirs.mergeWorkspace(mine.workspace());
  assert.equal(theirs.decisions().summary, "2 marks, 1 substitute.");
  const { chains, findings } = theirs.report();
  const scorch = chains.find(({ reference }) => reference === "warden:scorch");
  assert.equal(scorch.status, "substituted");
  assert.deepEqual(scorch.remark, { mark: "ask", note: "On disc 2?" });
  assert.equal(findings.filter(({ remark }) => remark?.mark === "accepted").length, 1);
  assert.deepEqual(theirs.picture("warden:scorch").data, theirs.picture("warden:hazard").data);
  assert.equal(theirs.find({ mark: "ask" })[0].name, "scorch");

  theirs.substitute("map", "scorch");
  theirs.mark("warden:scorch", undefined);
  assert.equal(theirs.decisions().summary, "1 mark.");
});

test("a file of version 1 is taken as bytes, and a refusal throws and changes nothing", () => {
  const catalog = catalogOf(sample());
  catalog.mergeWorkspace(readFileSync(new URL("../browser/stored/v1-workspace.json", import.meta.url)));
  const before = catalog.workspace();
  assert.equal(JSON.parse(before).marks.length, 4);
  assert.throws(() => catalog.mergeWorkspace("{"), /line 1 column 1/);
  assert.throws(() => catalog.applyPalette("VIDEO/TEX/HAZARD.VTX", "GAUGE/ADPAL.PCC"), /not an indexed/);
  assert.equal(catalog.workspace(), before);
});
