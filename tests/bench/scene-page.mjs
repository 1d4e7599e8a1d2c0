// The browser's half of scene.mjs: a scene's frames in turn, evaluated by the core and drawn by the page's renderer.

import { CONTEXT_OPTIONS, Renderer } from "../../www/painter/renderer";
import { open } from "./picture-page.mjs";

const SIZE = [1280, 720];
/** The first frame compiles the shaders, and is not counted. */
const FRAMES = 30;

function seconds(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** The mean seconds of each step, the share of the last picture that is drawn on, and whether the first differs. */
export async function play(job) {
  const { session, address, shading } = await open(job);
  const [width, height] = SIZE;
  const gl = new OffscreenCanvas(width, height).getContext("webgl2", CONTEXT_OPTIONS);
  const renderer = new Renderer(gl);
  renderer.setMesh(session.mesh(address, {}).mesh, false);
  renderer.setShading(shading);

  let playback;
  const evaluate = (frame) => (playback = session.playback(address, { shaping: { frame } }));
  const draw = () => {
    const view = { size: SIZE, pixelRatio: 1, background: [0, 0, 0], hiddenLayers: [], hiddenSurfaces: [] };
    renderer.draw({ ...playback, ...view, camera: playback.camera.camera });
    renderer.finish();
  };
  const picture = () => {
    const pixels = new Uint32Array(width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
    return pixels;
  };

  evaluate(0);
  draw();
  const first = picture();
  let evaluating = 0;
  let drawing = 0;
  for (let frame = 1; frame <= FRAMES; frame++) {
    evaluating += seconds(() => evaluate(frame)) / FRAMES;
    drawing += seconds(draw) / FRAMES;
  }
  const last = picture();
  const covered = last.filter((pixel) => pixel & 0xffffff).length / last.length;
  return { evaluating, drawing, covered, hasMoved: last.some((pixel, at) => pixel !== first[at]) };
}
