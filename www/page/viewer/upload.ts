/** Gives a renderer the mesh, shaders and images of what is on screen. */

import { useMemo } from "preact/hooks";
import type { Address, Look, Shading } from "#core";
import { ask } from "../engine";
import { atFrame } from "../state/view";
import { keyOf } from "../text";
import { type Answered, useAnswer } from "../widgets/hooks";
import { bounds, firstView } from "./orbit";
import type { Picture, Renderer } from "./renderer";

/** What a renderer holds, as keys that change when it has to be fetched again. */
interface Held {
  /** `keyOf` the address that it is of. */
  subject: string;
  meshKey: string;
  picturesKey: string;
  /** Whether an image had to be shrunk to fit the GPU. */
  hasShrunk: boolean;
}

async function pictureOf(address: Address, look: Look, largestSide: number): Promise<Picture> {
  const { data, width, height } = await ask("picture", address, look);
  const image = new ImageData(data, width);
  if (Math.max(width, height) <= largestSide) return image;
  return createImageBitmap(image, {
    resizeWidth: Math.min(width, largestSide),
    resizeHeight: Math.min(height, largestSide),
    premultiplyAlpha: "none",
  });
}

/** By `keyOf` their address. */
function imagesOf({ materials }: Shading): Map<string, Address> {
  const images = materials.flatMap((material) => material.images);
  return new Map(images.map((address) => [keyOf(address), address]));
}

async function picturesOf(
  addresses: Map<string, Address>,
  look: Look,
  largestSide: number,
): Promise<Map<string, Picture>> {
  const pictures = [...addresses].map(
    async ([key, address]) => [key, await pictureOf(address, look, largestSide)] as const,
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
  const held = useMemo<Held>(
    () => ({ subject: "", meshKey: "", picturesKey: "", hasShrunk: false }),
    [renderer],
  );
  const { shape, tiled, level, shaping, channel, muted, solo, backFaces, marksMissing, pickedOut } = look;
  const meshKey = JSON.stringify([address, shape, tiled, level || 0, shaping ?? {}]);
  const shadingKey = JSON.stringify([revision, channel, muted, solo, backFaces, marksMissing, pickedOut]);

  const upload = async (): Promise<Held | undefined> => {
    if (!renderer) return undefined;
    const geometry = held.meshKey === meshKey ? undefined : await ask("mesh", address, look);
    const shading = await ask("shading", address, look);
    const images = imagesOf(shading);
    const picturesKey = JSON.stringify([revision, shaping?.frame, ...images.keys()]);
    if (held.picturesKey !== picturesKey) {
      const pictures = await picturesOf(images, atFrame(look), renderer.largestTexture);
      renderer.setPictures(pictures);
      held.hasShrunk = [...pictures.values()].some((picture) => picture instanceof ImageBitmap);
    }
    if (geometry) {
      renderer.setMesh(geometry.mesh);
      bounds.value = geometry.bounds;
      firstView.value = geometry.firstView;
    }
    renderer.setShading(shading);
    held.subject = keyOf(address);
    held.meshKey = meshKey;
    held.picturesKey = picturesKey;
    return { ...held };
  };
  return useAnswer(upload, [renderer, meshKey, shadingKey]);
}
