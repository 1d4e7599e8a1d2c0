// A page that loads the dropped LightWave objects and their images with three.js, and draws them once.
// It reads no scene, so each object is drawn once, where its file has it.

import {
  Box3,
  DirectionalLight,
  LoadingManager,
  PerspectiveCamera,
  Scene,
  Sphere,
  WebGLRenderer,
} from "three";
import { LWOLoader } from "three/addons/loaders/LWOLoader.js";

// It logs whatever it skips.
console.log = console.warn = () => {};

async function load(files) {
  const byName = new Map(files.map((file) => [file.name.toLowerCase(), file]));
  const manager = new LoadingManager();
  manager.setURLModifier((path) => {
    const file = byName.get(
      path
        .toLowerCase()
        .split(/[/\\:]/)
        .at(-1),
    );
    return file ? URL.createObjectURL(file) : "data:,";
  });
  const loader = new LWOLoader(manager);
  const loaded = new Promise((resolve) => (manager.onLoad = resolve));
  const scene = new Scene();
  const add = async (file) => scene.add(...loader.parse(await file.arrayBuffer(), "", file.name).meshes);
  manager.itemStart("objects");
  await Promise.all(files.filter(({ name }) => /\.lwo$/i.test(name)).map(add));
  manager.itemEnd("objects");
  await loaded;
  return scene;
}

function draw(scene, [width, height]) {
  const { center, radius } = new Box3().setFromObject(scene).getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(35, width / height, radius / 100, radius * 10);
  camera.position.set(0, radius, 2 * radius).add(center);
  camera.lookAt(center);
  scene.add(new DirectionalLight(0xffffff, Math.PI));

  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  document.body.append(renderer.domElement);
  renderer.render(scene, camera);
  // Reading a pixel waits for the picture.
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return renderer.info.render.triangles;
}

/** When the picture is drawn, an `output` has its count of triangles. */
export function awaitDrop(size) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const triangles = draw(await load([...event.dataTransfer.files]), size);
    document.body.append(Object.assign(document.createElement("output"), { textContent: triangles }));
  });
}
