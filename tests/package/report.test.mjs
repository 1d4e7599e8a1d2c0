import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { init } from "texeltrace";
import { catalogOf, scratchFolder } from "../support/catalogs.mjs";
import { sample, texeltrace } from "../support/inputs.mjs";

before(() => init());

/** The command and the package compress with different libraries. */
const withoutPixels = (page) => page.replaceAll(/base64,iVBOR[^"]+/g, "PNG");

test("the report is the one that the command writes", (context) => {
  const folder = scratchFolder(context);
  const file = join(folder, "report.html");
  texeltrace("check", sample(), "--html", file);

  const page = withoutPixels(catalogOf(sample()).reportHtml());
  assert.equal(page, withoutPixels(readFileSync(file, "utf8")));
  assert.equal(page.match(/PNG"/g).length, 3);
});

test("absolute paths lose their roots, and a note stays text", () => {
  const catalog = catalogOf(sample(), "/home/someone/tesla/");
  const note = "<script>\u009b\u202e";
  catalog.mark("warden:scorch", "ask", note);

  const page = catalog.reportHtml();
  assert.doesNotMatch(page, /someone|<script/);
  assert.match(page, /…\/VIDEO\/GEO\/WARDEN\.BGF/);
  assert.match(page, /&lt;script&gt;\uFFFD\uFFFD/);
  assert.match(catalog.workspace(), /<script>\\u009b\\u202e/);
  assert.equal(catalog.report().workspace.entries[0].remark.note, note);
});
