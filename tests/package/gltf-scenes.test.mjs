import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { Catalog, init, parse } from "texeltrace";
import { AnimationMixer, LoopOnce, Matrix4 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { complaints } from "../support/gltf.mjs";
import { corpus, sample, withoutCorpora } from "../support/inputs.mjs";

before(() => init());

const MIRROR = new Matrix4().makeScale(1, 1, -1);
const BEACON = () => readFileSync(sample("LIGHTWAVE/Objects/beacon.lwo"));

function glbOf(files, options) {
  const catalog = new Catalog();
  for (const [path, bytes] of Object.entries(files)) catalog.add(path, bytes);
  const glb = catalog.glb("show.lws", options);
  catalog.free();
  return glb;
}

/** A glTF node stands at its item's pivot, in a world whose z is negated. */
function assertPlaced(node, { matrix, pivot }, where) {
  const atPivot = new Matrix4()
    .fromArray(matrix)
    .multiply(new Matrix4().makeTranslation(...(pivot ?? [0, 0, 0])));
  const expected = MIRROR.clone().multiply(atPivot).multiply(MIRROR).elements;
  const slack = 1e-3 * Math.max(1, ...expected.map(Math.abs));
  const found = node.matrixWorld.elements;
  assert.ok(
    expected.every((number, at) => Math.abs(number - found[at]) <= slack),
    `${where}: ${found} is not ${expected}`,
  );
}

/** Returns whether anything moves. The scene goes without its objects, as `inspect` reads it. */
async function assertPlaysAsInspected(scene, name) {
  const { firstFrame, lastFrame, framesPerSecond } = parse(scene, "show.lws");
  const between = (share) => Math.round(firstFrame + share * (lastFrame - firstFrame));
  const restFrame = between(0.6);
  const glb = glbOf({ "show.lws": scene }, { shaping: { frame: restFrame } });
  const gltf = await new GLTFLoader().parseAsync(glb.buffer, "");
  const nodes = await gltf.parser.getDependencies("node");
  const assertAt = (frame) => {
    gltf.scene.updateMatrixWorld();
    for (const [at, item] of parse(scene, "show.lws", { frame }).items.entries())
      assertPlaced(nodes[at], item, `${name}, ${item.name}, frame ${frame}`);
  };
  assertAt(restFrame);

  const mixer = new AnimationMixer(gltf.scene);
  for (const clip of gltf.animations) {
    mixer.clipAction(clip).setLoop(LoopOnce).play().clampWhenFinished = true;
  }
  for (const frame of [0, 0.1, 0.37, 0.8, 1].map(between)) {
    mixer.setTime(Math.fround((frame - firstFrame) / framesPerSecond));
    assertAt(frame);
  }
  return gltf.animations.length > 0;
}

test("three.js plays the sample's scene as inspect places it", async () => {
  assert.ok(await assertPlaysAsInspected(readFileSync(sample("LIGHTWAVE/Scenes/orrery.lws")), "orrery"));
});

test("and every real scene", { skip: withoutCorpora }, async () => {
  const scenes = corpus("scenes");
  let moving = 0;
  for (const { file, path } of scenes) moving += await assertPlaysAsInspected(readFileSync(file), path);
  assert.deepEqual([scenes.length, moving], [73, 70]);
});

const motion = (keyword, ...rows) =>
  [keyword, 9, rows.length, ...rows.flatMap((row, at) => [row, `${at * 10} 1 0 0 0`])].join("\n");
const beacon = (...rows) => `LoadObject beacon.lwo\n${motion("ObjectMotion", ...rows)}`;
const morphs = (count) =>
  Array.from({ length: count }, (_, at) => `LoadObject beacon.lwo\nMorphTarget ${at + 2}\nMorphAmount 0.5`);

const ODD_SCENES = {
  "zero and negative scales": [
    beacon("0 0 0 0 0 0 0 0 0", "1 0 0 90 0 0 -1 2 0"),
    beacon("0 0 0 30 40 50 -1 -1 -1"),
    "ParentObject 1\nPivotPoint 1 2 3",
    "AddLight\nParentObject 1\nTargetObject 2\nShowCamera 1\nParentObject 1\nTargetObject 2",
  ],
  "numbers that overflow": [
    beacon("3e38 -3e38 0 3e38 0 0 3e38 1 1", "-3e38 3e38 0 -3e38 0 0 -3e38 1 1"),
    "PivotPoint -3e38 3e38 0",
    beacon("3e38 0 0 0 0 0 1 1 1"),
    "ParentObject 1\nAddLight\nLightType 1\nLgtIntensity 3e38\nLightFalloff 3\nLightRange 3e38",
  ],
  "cones and lenses that glTF forbids": [
    "AddLight\nLightType 2\nConeAngle 0\nEdgeAngle 0\nLightColor 0 0 0\nLightFalloff 1\nLightRange 0",
    "AddLight\nLightType 2\nConeAngle 170\nEdgeAngle 400\nLgtIntensity -2",
    "AddCamera\nZoomFactor 0\nCustomSize 0 0\nAddCamera\nZoomFactor 3e38\nAddCamera\nZoomFactor -1",
  ],
  "a long chain of morph targets": [...morphs(14), "LoadObject beacon.lwo\nObjDissolve 0.5"],
  "a slow clock": ["FramesPerSecond 1e-37", beacon("0 0 0 0 0 0 1 1 1", "1 0 0 0 0 0 1 1 1")],
  "a fast clock": ["FramesPerSecond 3e38", beacon("0 0 0 0 0 0 1 1 1", "1 0 0 0 0 0 1 1 1")],
  "one null": ["AddNullObject alone"],
};

for (const [name, lines] of Object.entries(ODD_SCENES)) {
  test(`a scene with ${name} is valid`, async () => {
    const scene = Buffer.from(["LWSC", 1, "FirstFrame 0", "LastFrame 60", ...lines, ""].join("\n"));
    const glb = glbOf({ "show.lws": scene, "beacon.lwo": BEACON() }, { size: 32 });
    assert.deepEqual(await complaints(glb), []);
  });
}
