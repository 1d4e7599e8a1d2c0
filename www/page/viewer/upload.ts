/** Gives a renderer the mesh, shaders and images of what is on screen. */

import { useMemo } from "preact/hooks";
import type { Address, Look, Shading } from "#core";
import { ask } from "../engine";
import { keyOf } from "../text";
import { type Answered, useAnswer } from "../widgets/hooks";
import { bounds } from "./orbit";
import type { Picture, Renderer } from "./renderer";

/** What a renderer holds, as keys that change when it has to be fetched again. */
interface Held {
  meshKey: string;
  picturesKey: string;
  /** Whether an image had to be shrunk to fit the GPU. */
  hasShrunk: boolean;
}

async function pictureOf(address: Address, largestSide: number): Promise<Picture> {
  const { data, width, height } = await ask("picture", address, {});
  const image = new ImageData(data, width);
  if (Math.max(width, height) <= largestSide) return image;
  return createImageBitmap(image, {
    resizeWidth: Math.min(width, largestSide),
    resizeHeight: Math.min(height, largestSide),
    premultiplyAlpha: "none",
  });
}

/** By `keyOf` their address. */
async function picturesOf({ materials }: Shading, largestSide: number): Promise<Map<string, Picture>> {
  const images = materials.flatMap((material) => material.images);
  const addresses = new Map(images.map((address) => [keyOf(address), address]));
  const pictures = [...addresses].map(
    async ([key, address]) => [key, await pictureOf(address, largestSide)] as const,
  );
  return new Map(await Promise.all(pictures));
}

/** Fetches only the parts that changed, and hands them all over at once. */
export function useUpload(
  renderer: Renderer | undefined,
  address: Address,
  look: Look,
  revision: number,
): Answered<Held | undefined> {
  const held = useMemo<Held>(() => ({ meshKey: "", picturesKey: "", hasShrunk: false }), [renderer]);
  const meshKey = JSON.stringify([address, look.shape, look.tiled]);
  const picturesKey = JSON.stringify([address, revision]);
  const shadingKey = JSON.stringify([look.channel, look.muted, look.solo, look.backFaces]);

  const upload = async (): Promise<Held | undefined> => {
    if (!renderer) return undefined;
    const geometry = held.meshKey === meshKey ? undefined : await ask("mesh", address, look);
    const shading = await ask("shading", address, look);
    if (held.picturesKey !== picturesKey) {
      const pictures = await picturesOf(shading, renderer.largestTexture);
      renderer.setPictures(pictures);
      held.hasShrunk = [...pictures.values()].some((picture) => picture instanceof ImageBitmap);
    }
    if (geometry) {
      renderer.setMesh(geometry.mesh);
      bounds.value = geometry.bounds;
    }
    renderer.setShading(shading);
    held.meshKey = meshKey;
    held.picturesKey = picturesKey;
    return { ...held };
  };
  return useAnswer(upload, [renderer, meshKey, picturesKey, shadingKey]);
}
