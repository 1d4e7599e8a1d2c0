import assert from "node:assert/strict";
import { before, test } from "node:test";
import { init, parse } from "texeltrace";

before(() => init());

const KEYS = ["0 0 0 0 0 0 1 1 1", "0 1 0 0 0", "4 0 0 0 0 0 1 1 1", "40 1 0 0 0"];
const SCENE = ["LWSC", "1", "FirstFrame 10", "AddNullObject cart", "ObjectMotion", "9", "2", ...KEYS, ""];

test("a scene's items are placed at its first frame, or at the one that is asked for", () => {
  const x = (options) => parse(Buffer.from(SCENE.join("\n")), "a.lws", options).items[0].matrix[12];
  assert.deepEqual([x(), x({ frame: 20 })], [1, 2]);
});
