// A glTF file as three.js loads and draws it, in a page of its own.

import { join } from "node:path";
import { root } from "../../scripts/shell.mjs";
import { imageAt } from "./kit.mjs";

const IMPORTS = { three: "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/" };
const DOCUMENT = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

/** Makes `page` a viewer. Its files are answered here, under the origin of `site`. */
export async function openThree(page, site) {
  const { origin } = new URL(site.url);
  await page.route(`${origin}/three/**`, (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/three/") return route.fulfill({ contentType: "text/html", body: DOCUMENT });
    return route.fulfill({ path: join(root, "node_modules", pathname) });
  });
  await page.goto(`${origin}/three/`);
}

/**
 * Runs in the page. Texeltrace lights sRGB values where three.js lights linear ones, so the colours that the loader
 * made linear are turned back, and none is converted on the way out. All else is as the loader left it.
 */
async function draw({ base64, eye, target, light, background, side }) {
  const THREE = await import("three");
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, "");

  const materials = new Set();
  scene.traverse(({ material }) => material && materials.add(material));
  for (const material of materials) {
    material.color.convertLinearToSRGB();
    material.emissive?.convertLinearToSRGB();
    for (const map of [material.map, material.emissiveMap]) if (map) map.colorSpace = THREE.NoColorSpace;
  }
  const mirrored = ([x, y, z]) => new THREE.Vector3(x, y, -z);
  const lamp = new THREE.PointLight("white", 0.7 * Math.PI, 0, 0);
  lamp.position.copy(mirrored(light));
  scene.add(lamp, new THREE.AmbientLight("white", 0.3 * Math.PI));

  const distance = mirrored(eye).distanceTo(mirrored(target));
  const camera = new THREE.PerspectiveCamera(
    (360 / Math.PI) * Math.atan(0.3),
    1,
    distance / 50,
    distance * 3,
  );
  camera.position.copy(mirrored(eye));
  camera.lookAt(mirrored(target));

  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setClearColor(new THREE.Color(...background.map((level) => level / 255)));
  renderer.setSize(side, side);
  renderer.render(scene, camera);
  const url = renderer.domElement.toDataURL();
  renderer.dispose();
  return url;
}

/** The view's points are in Texeltrace's left-handed coordinates. */
export async function threeImage(page, glb, view) {
  const url = await page.evaluate(draw, { base64: Buffer.from(glb).toString("base64"), ...view });
  return imageAt(url);
}
