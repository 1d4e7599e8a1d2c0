/** Gives the painter the mesh, shaders and images of what is on screen, as they are at a frame. */

import { batch } from "@preact/signals";
import type { Address, Look, Playback, Shading } from "#core";
import { moved } from "../../shared/transfers";
import { ask } from "../engine";
import { atFrame } from "../state/view";
import { keyOf } from "../text";
import { bounds, firstView, sceneCamera } from "./orbit";
import { painter } from "./painter";

/** A model, as a look shows it with the files of a revision. */
export interface Subject {
  address: Address;
  look: Look;
  revision: number;
}

/** What of a look makes, poses and lights a model. The rest may be long, and would be read again for each frame. */
function posingOf({ shape, tiled, level, shaping, camera, hiddenLayers }: Look): Look {
  return { shape, tiled, level, shaping, camera, hiddenLayers };
}

function meshKeyOf({ address, look, revision }: Subject): string {
  const { shape, tiled, level, shaping } = look;
  return JSON.stringify([address, revision, shape, tiled, level || 0, { ...shaping, frame: undefined }]);
}

function shadingKeyOf(subject: Subject): string {
  const { channel, muted, solo, backFaces, marksMissing, pickedOut } = subject.look;
  return JSON.stringify([meshKeyOf(subject), channel, muted, solo, backFaces, marksMissing, pickedOut]);
}

const poseKeyOf = (subject: Subject): string => JSON.stringify([meshKeyOf(subject), posingOf(subject.look)]);

/** By `keyOf` their address. */
function imagesOf({ materials }: Shading): Map<string, Address> {
  const images = materials.flatMap((material) => material.images);
  return new Map(images.map((address) => [keyOf(address), address]));
}

/** No step may outlive one that fails, and land in the midst of the next update. */
async function allOf(steps: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(steps);
  await Promise.all(steps);
}

/** What the painter holds, as keys that change when a part has to be fetched again. */
export class Upload {
  /** Counts the updates that changed anything. */
  version = 0;
  #meshKey = "";
  #shadingKey = "";
  /** The last that was fetched. */
  #pose: { key: string; playback: Playback } | undefined;
  /** The one that the painter's mesh is in. */
  #posed: Playback | undefined;
  /** The pictures that it holds, and what they were made from. */
  #pictures = { keys: new Set<string>(), revision: -1, sequenceFiles: "" };

  /** `signal` ends its use of the painter. */
  constructor(readonly signal: AbortSignal) {}

  /** Whether no more than another frame of it would have to be fetched. */
  holds(subject: Subject): boolean {
    return this.#shadingKey === shadingKeyOf(subject);
  }

  /** Where everything is at the subject's frame. */
  async playback(subject: Subject): Promise<Playback> {
    const key = poseKeyOf(subject);
    if (this.#pose?.key === key) return this.#pose.playback;
    const playback = await ask("playback", subject.address, posingOf(subject.look));
    this.#pose = { key, playback };
    return playback;
  }

  /** Fetches only the parts that changed. The painter works on each while the core makes the next. */
  async update(subject: Subject): Promise<Playback> {
    const playback = await this.playback(subject);
    if (playback === this.#posed && this.holds(subject)) return playback;
    this.version++;
    this.#posed = undefined;
    await allOf([this.#updateShading(subject, playback), this.#updateMesh(subject, playback)]);
    if (playback.morphed.length > 0) await this.#painter.morph(playback.morphed);
    this.signal.throwIfAborted();
    this.#posed = playback;
    sceneCamera.value = playback.camera;
    return playback;
  }

  get #painter(): ReturnType<typeof painter> {
    this.signal.throwIfAborted();
    return painter();
  }

  async #updateMesh(subject: Subject, { morphed }: Playback): Promise<void> {
    if (this.#meshKey === meshKeyOf(subject)) return;
    this.#meshKey = "";
    const geometry = await ask("mesh", subject.address, subject.look);
    await this.#painter.setMesh(moved(geometry.mesh), morphed.length > 0);
    this.#meshKey = meshKeyOf(subject);
    batch(() => {
      bounds.value = geometry.bounds;
      firstView.value = geometry.firstView;
    });
  }

  /** A shader is written for its images' sizes, and the next of a sequence may have another. */
  async #updateShading(subject: Subject, playback: Playback): Promise<void> {
    const sequenceFiles = playback.sequenceFiles.join();
    if (this.holds(subject) && sequenceFiles === this.#pictures.sequenceFiles) return;
    this.#shadingKey = "";
    const shading = await ask("shading", subject.address, subject.look);
    const images = imagesOf(shading);
    const send = async ([key, address]: [string, Address]): Promise<void> => {
      const pixels = await ask("picture", address, atFrame(subject.look));
      await this.#painter.setPicture(key, moved(pixels));
    };
    const { revision } = subject;
    const held = this.#pictures;
    // A part's picture, unlike a whole file's, may be of a sequence.
    const isHeld = ([key, { part }]: [string, Address]): boolean =>
      held.keys.has(key) && held.revision === revision && (!part || held.sequenceFiles === sequenceFiles);
    const wanted = [...images].filter((image) => !isHeld(image));
    this.#pictures = { ...held, revision: -1 };
    await allOf([this.#painter.setShading(shading), ...wanted.map(send)]);
    this.#pictures = { keys: new Set(images.keys()), revision, sequenceFiles };
    this.#shadingKey = shadingKeyOf(subject);
  }
}
