/**
 * The worker that owns the GPU. A driver compiles a shader at whichever call it likes, often the first that draws
 * with it, and takes its time. Here the page does not wait for that.
 */

import { expose, transfer } from "comlink";
import { NO_WEBGL, type PainterApi, type PainterNews } from "../shared/painting";
import { CONTEXT_OPTIONS, Renderer } from "./renderer";

const canvas = new OffscreenCanvas(1, 1);
const gl = canvas.getContext("webgl2", CONTEXT_OPTIONS);
let current = gl && new Renderer(gl);

const tell = (news: PainterNews): void => postMessage(news);

canvas.addEventListener("webglcontextlost", (event) => {
  // Without this, the browser never restores it.
  event.preventDefault();
  tell({ context: "lost" });
});
canvas.addEventListener("webglcontextrestored", () => {
  current = gl && new Renderer(gl);
  tell({ context: "restored" });
});

function renderer(): Renderer {
  if (!current) throw new Error(NO_WEBGL);
  return current;
}

function resize([width, height]: [number, number]): void {
  // Setting either allocates anew, even to the value that it has.
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

const paint: PainterApi["paint"] = (frame) => {
  resize(frame.size);
  const { overflows } = renderer().draw(frame);
  renderer().finish();
  const picture = canvas.transferToImageBitmap();
  return transfer({ picture, overflows, hasShrunk: renderer().textures.hasShrunk }, [picture]);
};

const api: PainterApi = {
  setMesh: (mesh, morphs) => renderer().setMesh(mesh, morphs),
  morph: (meshes) => renderer().morph(meshes),
  setShading: (shading) => renderer().setShading(shading),
  setPicture: (key, pixels) => renderer().textures.set(key, pixels),
  paint,
  clear: () => current?.clear(),
};
expose(api);
