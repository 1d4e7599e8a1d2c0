// The browser's half of picture.mjs. Both clocks start with the model read and its images decoded, and stop with
// the pixels in hand.

import init, { Session } from "/wasm/core.js";
import { keyOf } from "../../www/page/text";
import { camera, firstView } from "../../www/page/viewer/orbit";
import { CONTEXT_OPTIONS, Renderer } from "../../www/painter/renderer";

/** Long enough for a new browser's processes to finish starting. */
const SETTLING_MS = 1000;

export async function open({ files, path }) {
  await init();
  const stored = new Map(
    files.map(([name, bytes]) => [name, Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))]),
  );
  const session = new Session({ read: (name) => stored.get(name) });
  for (const [name, bytes] of stored) session.add(name, bytes, bytes.length);
  const address = { path, part: "" };
  return { session, address, shading: session.shading(address, {}) };
}

/** The seconds that `draw` takes, and the sum of its pixels' levels over black. */
async function timed(draw) {
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
  const start = performance.now();
  const data = draw();
  const seconds = (performance.now() - start) / 1000;
  let brightness = 0;
  for (let at = 0; at < data.length; at += 4)
    brightness += (data[at] + data[at + 1] + data[at + 2]) * data[at + 3];
  return { seconds, brightness };
}

export async function core(job) {
  const { session, address } = await open(job);
  return timed(() => session.picture(address, { size: job.side }).data);
}

export async function webgl(job) {
  const { session, address, shading } = await open(job);
  const geometry = session.mesh(address, {});
  firstView.value = geometry.firstView;
  const pictures = new Map();
  for (const image of shading.materials.flatMap(({ images }) => images))
    pictures.set(keyOf(image), session.picture(image, {}));

  const canvas = Object.assign(document.createElement("canvas"), { width: job.side, height: job.side });
  const gl = canvas.getContext("webgl2", CONTEXT_OPTIONS);
  const renderer = new Renderer(gl);
  const pixels = new Uint8Array(4 * job.side * job.side);
  const read = () => gl.readPixels(0, 0, job.side, job.side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  // Starting the context is no part of drawing.
  gl.clear(gl.COLOR_BUFFER_BIT);
  read();
  return timed(() => {
    renderer.setMesh(geometry.mesh, false);
    renderer.setShading(shading);
    for (const [key, picture] of pictures) renderer.textures.set(key, picture);
    renderer.draw({
      ...session.playback(address, {}),
      camera: camera.value,
      background: [0, 0, 0],
      pixelRatio: 1,
      hiddenLayers: [],
      hiddenSurfaces: [],
    });
    read();
    return pixels;
  });
}
