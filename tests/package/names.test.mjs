// The wasm takes Unicode's tables from the engine, so the Rust tests of names do not speak for it.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Catalog, init } from "texeltrace";
import { imageLayer, squares, tga } from "../browser/writers.mjs";

before(() => init());

/** A catalog of one object, which asks for an image by this name in UTF-8. */
function askingFor(name) {
  const catalog = new Catalog();
  const stored = Buffer.from(name).toString("latin1");
  catalog.add("wall.lwo", squares([{ surface: [imageLayer({ order: 0 })] }], [stored]));
  return catalog;
}

const missing = (catalog) => catalog.overview().missingMaps.map(({ name }) => name);

test("names match across letter case and forms of accents", () => {
  const pairs = [
    ["\u00C4ste.tga", "a\u0308ste.TGA"],
    ["\uD55C.tga", "\u1112\u1161\u11AB.tga"],
    ["q\u0307\u0323.tga", "Q\u0323\u0307.tga"],
  ];
  for (const [wanted, present] of pairs) {
    const catalog = askingFor(wanted);
    assert.equal(missing(catalog).length, 1, wanted);
    catalog.add(present, tga(1, [[1, 2, 3]]));
    assert.deepEqual(missing(catalog), [], wanted);
  }
});

test("a missing map is listed in lower case, in any script", () => {
  assert.deepEqual(missing(askingFor("ÄSTE ΟΔΟΣ 1.TGA")), ["äste οδος 1.tga"]);
});
