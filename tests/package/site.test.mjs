import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readTree } from "../../scripts/sample.mjs";
import { root } from "../../scripts/shell.mjs";

/** The goal is 500 KB, and docs/performance.md says why it is missed. This keeps the miss from growing unseen. */
const MOST_BYTES = 830_000;

test("the core, scripts and styles stay under their bound, gzipped", (context) => {
  const counted = readTree(`${root}/dist/site`).filter(([path]) => /(\/core\.wasm|\.js|\.css)$/.test(path));
  assert.equal(counted.length, 6);
  const total = counted.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0);
  context.diagnostic(`${total} bytes`);
  assert.ok(total < MOST_BYTES, `They weigh ${total} bytes.`);
});

test("the page uses none of these features, which the oldest browsers in the manual lack", () => {
  const tooNew = /light-dark\(|URL\.canParse|URL\.parse|\.groupBy\(|\.withResolvers|\.ariaBusy/g;
  const texts = readTree(`${root}/dist/site`).filter(([path]) => /\.(js|css)$/.test(path));
  assert.equal(texts.length, 5);
  for (const [path, bytes] of texts) assert.deepEqual(bytes.toString().match(tooNew), null, path);
});
