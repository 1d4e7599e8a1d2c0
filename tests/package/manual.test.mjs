// The manual's lists are checked against the source, so that they cannot fall behind it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const matches = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match.slice(1).join(" "));

test("every finding code is documented with its severity", () => {
  const codes = [...read("crate/core/src/base/finding.rs").matchAll(/^ +(Error|Warning|Info) (\w+) "/gm)].map(
    ([, severity, code]) => `${code.replace(/\B(?=[A-Z])/g, "-")} ${severity}`.toLowerCase(),
  );
  assert.ok(codes.length > 30);
  assert.deepEqual(matches(read("docs/findings.md"), /^\| `([a-z-]+)` \| (error|warning|info) /gm), codes);
});

const UNITS = { MiB: 2 ** 20, GiB: 2 ** 30 };

function productOf(source) {
  const factors = source.split(" * ").map((number) => Number(number.replaceAll("_", "")));
  return factors.reduce((product, factor) => product * factor);
}

/** The value of a Rust expression of numbers, `*` and `<<`. */
function evaluate(source) {
  const terms = source.split(" << ").map(productOf);
  return terms.reduce((value, shift) => value * 2 ** shift);
}

test("every limit is documented with its value", () => {
  const limits = [...read("crate/core/src/base/limits.rs").matchAll(/pub const (\w+): \w+ = (.+);/g)];
  const values = new Map();
  for (const [, name, source] of limits) {
    values.set(name, evaluate(source.replace(/[A-Z][A-Z_]+/g, (earlier) => values.get(earlier))));
  }
  const documented = [...read("docs/limits.md").matchAll(/^\| `(\w+)` \| ([\d,]+) ?(\w*) \|/gm)].map(
    ([, name, value, unit]) => [name, Number(value.replaceAll(",", "")) * (UNITS[unit] ?? 1)],
  );
  assert.ok(limits.length > 10);
  assert.deepEqual(new Map(documented), values);
});
