// A catalog that is given a program's own decoder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { Catalog, init } from "texeltrace";

/** Any PNG serves, since the decoders below do not read it. */
const png = readFileSync(new URL("../../docs/screenshot.png", import.meta.url));

before(() => init());

function pictureFrom(pixels) {
  const catalog = new Catalog({ decode: () => pixels });
  catalog.add("a.png", png);
  return catalog.picture("a.png");
}

test("a picture that its decoder found cut short stays marked so", () => {
  const dot = { width: 1, height: 1, data: new Uint8ClampedArray(4) };
  assert.equal(pictureFrom(dot).complete, true);
  assert.equal(pictureFrom({ ...dot, complete: false }).complete, false);
});

test("pixels that do not fill their size are refused, and the core lives on", () => {
  const rgb = { width: 2, height: 2, data: new Uint8ClampedArray(12) };
  assert.throws(() => pictureFrom(rgb), /a\.png could not be decoded: .*four bytes/);
  assert.equal(pictureFrom({ ...rgb, data: new Uint8ClampedArray(16) }).width, 2);
});
