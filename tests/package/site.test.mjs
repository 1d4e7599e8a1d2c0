import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readTree } from "../../scripts/sample.mjs";
import { root } from "../../scripts/shell.mjs";

const MOST_BYTES = 500_000;

test("the core, scripts and styles stay under 500 KB gzipped", (context) => {
  const counted = readTree(`${root}/dist/site`).filter(([path]) => /(\/core\.wasm|\.js|\.css)$/.test(path));
  assert.equal(counted.length, 5);
  const total = counted.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0);
  context.diagnostic(`${total} bytes`);
  assert.ok(total < MOST_BYTES, `They weigh ${total} bytes.`);
});

test("the page uses none of these features, which the oldest browsers in the manual lack", () => {
  const tooNew =
    /light-dark\(|color-mix\(|:has\(|URL\.canParse|URL\.parse|\.groupBy\(|\.withResolvers|\.ariaBusy/g;
  const texts = readTree(`${root}/dist/site`).filter(([path]) => /\.(js|css)$/.test(path));
  assert.equal(texts.length, 4);
  for (const [path, bytes] of texts) assert.deepEqual(bytes.toString().match(tooNew), null, path);
});
