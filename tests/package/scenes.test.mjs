import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Catalog, init, parse } from "texeltrace";
import { lws, sceneCamera, sceneObject, squares, value } from "../browser/writers.mjs";

before(() => init());

const KEYS = ["0 0 0 0 0 0 1 1 1", "0 1 0 0 0", "4 0 0 0 0 0 1 1 1", "40 1 0 0 0"];
const SCENE = ["LWSC", "1", "FirstFrame 10", "AddNullObject cart", "ObjectMotion", "9", "2", ...KEYS, ""];

test("a scene's items are placed at its first frame, or at the one that is asked for", () => {
  const x = (options) => parse(Buffer.from(SCENE.join("\n")), "a.lws", options).items[0].matrix[12];
  assert.deepEqual([x(), x({ frame: 20 })], [1, 2]);
});

const CROSSING = [
  [0, -3],
  [10, 3],
];
/** A white square crosses from left to right, in a red light and a green one. */
const STAGE = lws(
  sceneObject("square.lwo", { at: [CROSSING, 0, 0] }),
  ["AddLight", "LightColor 1 0 0", "LightIntensity 1"],
  ["AddLight", "LightColor 0 1 0", "LightIntensity 1"],
  sceneCamera("Front", { at: [0, 0, -10] }),
  sceneCamera("Side", { at: [-3, 0, -10] }),
  ["AmbientIntensity 0", "SolidBackdrop 1", "BackdropColor 0 0 1"],
);

test("a scene's picture is of its frame and camera, without the lights that are hidden", () => {
  const catalog = new Catalog();
  catalog.add("square.lwo", squares([{ surface: [value("COLR", 1, 1, 1), value("DIFF", 1)] }]));
  catalog.add("stage.lws", Buffer.from(STAGE));
  const middle = (look) => {
    const { width, height, data } = catalog.picture("stage.lws", { size: 40, ...look });
    assert.deepEqual([width, height], [40, 40]);
    return [...data.subarray(4 * (20 * width + 20)).subarray(0, 4)];
  };
  assert.deepEqual(middle(), [0, 0, 255, 255]);
  assert.deepEqual(middle({ shaping: { frame: 50 } }), [255, 255, 0, 255]);
  assert.deepEqual(middle({ camera: 1 }), [255, 255, 0, 255]);
  assert.deepEqual(middle({ camera: 1, hiddenLayers: [1] }), [0, 255, 0, 255]);
  catalog.free();
});
