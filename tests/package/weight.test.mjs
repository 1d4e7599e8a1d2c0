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
