import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import { Catalog, init } from "texeltrace";
import { readTree } from "../../scripts/sample.mjs";
import { sample, texeltrace } from "../support/inputs.mjs";

before(() => init());

function catalogOfSample(folder = "") {
  const catalog = new Catalog();
  for (const [path, bytes] of readTree(sample())) catalog.add(folder + path, bytes);
  return catalog;
}

/** The command and the package compress with different libraries. */
const withoutPixels = (page) => page.replaceAll(/base64,iVBOR[^"]+/g, "PNG");

test("the report is the one that the command writes", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "texeltrace-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "report.html");
  texeltrace("check", sample(), "--html", file);

  const page = withoutPixels(catalogOfSample().reportHtml());
  assert.equal(page, withoutPixels(readFileSync(file, "utf8")));
  assert.equal(page.match(/PNG"/g).length, 3);
});

test("absolute paths lose their roots, and a note stays text", () => {
  const catalog = catalogOfSample("/home/someone/tesla/");
  const note = "<script>\u009b\u202e";
  catalog.mark("warden:scorch", "ask", note);

  const page = catalog.reportHtml();
  assert.doesNotMatch(page, /someone|<script/);
  assert.match(page, /…\/VIDEO\/GEO\/WARDEN\.BGF/);
  assert.match(page, /&lt;script&gt;\uFFFD\uFFFD/);
  assert.match(catalog.workspace(), /<script>\\u009b\\u202e/);
  assert.equal(catalog.report().workspace.entries[0].remark.note, note);
});
