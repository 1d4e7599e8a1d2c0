import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { root } from "../../scripts/shell.mjs";

test("the site is published only after the tests pass", () => {
  const workflow = readFileSync(`${root}/.github/workflows/pages.yml`, "utf8");
  assert.match(workflow, /npm test\n.*upload-pages-artifact.*needs: build\n.*deploy-pages/s);
});
