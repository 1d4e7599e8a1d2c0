/** Gives the painter the mesh, shaders and images of what is on screen. */

import { batch } from "@preact/signals";
import type { Address, Look, Shading } from "#core";
import { moved } from "../../shared/transfers";
import { ask } from "../engine";
import { atFrame } from "../state/view";
import { keyOf } from "../text";
import { bounds, firstView } from "./orbit";
import { painter } from "./painter";

/** A model, as a look shows it with the files of a revision. */
export interface Subject {
  address: Address;
  look: Look;
  revision: number;
}

function meshKeyOf({ address, look }: Subject): string {
  const { shape, tiled, level, shaping } = look;
  return JSON.stringify([address, shape, tiled, level || 0, shaping ?? {}]);
}

function shadingKeyOf(subject: Subject): string {
  const { channel, muted, solo, backFaces, marksMissing, pickedOut } = subject.look;
  const choices = [channel, muted, solo, backFaces, marksMissing, pickedOut];
  return JSON.stringify([meshKeyOf(subject), subject.revision, choices]);
}

const picturesKeyOf = ({ look, revision }: Subject): string =>
  JSON.stringify([revision, look.shaping?.frame]);

/** By `keyOf` their address. */
function imagesOf({ materials }: Shading): Map<string, Address> {
  const images = materials.flatMap((material) => material.images);
  return new Map(images.map((address) => [keyOf(address), address]));
}

/** What the painter holds, as keys that change when a part has to be fetched again. */
export class Upload {
  #meshKey = "";
  #shadingKey = "";
  #picturesKey = "";
  #images = new Map<string, Address>();

  /** `signal` ends its use of the painter. */
  constructor(readonly signal: AbortSignal) {}

  holds(subject: Subject): boolean {
    return this.#shadingKey === shadingKeyOf(subject);
  }

  /** Fetches only the parts that changed. The painter works on each while the core makes the next. */
  async update(subject: Subject): Promise<void> {
    this.#shadingKey = "";
    const shading = await ask("shading", subject.address, subject.look);
    const steps = [
      this.#painter.setShading(shading),
      this.#updateMesh(subject),
      this.#updatePictures(subject, imagesOf(shading)),
    ];
    // No step may outlive a failed update, and land in the midst of the next.
    await Promise.allSettled(steps);
    await Promise.all(steps);
    this.#shadingKey = shadingKeyOf(subject);
  }

  get #painter(): ReturnType<typeof painter> {
    this.signal.throwIfAborted();
    return painter();
  }

  async #updateMesh(subject: Subject): Promise<void> {
    if (this.#meshKey === meshKeyOf(subject)) return;
    this.#meshKey = "";
    const geometry = await ask("mesh", subject.address, subject.look);
    await this.#painter.setMesh(moved(geometry.mesh));
    this.#meshKey = meshKeyOf(subject);
    batch(() => {
      bounds.value = geometry.bounds;
      firstView.value = geometry.firstView;
    });
  }

  async #updatePictures(subject: Subject, images: Map<string, Address>): Promise<void> {
    const held = this.#picturesKey === picturesKeyOf(subject) ? this.#images : new Map();
    const wanted = [...images].filter(([key]) => !held.has(key));
    this.#picturesKey = "";
    const send = async ([key, address]: [string, Address]): Promise<void> => {
      const pixels = await ask("picture", address, atFrame(subject.look));
      await this.#painter.setPicture(key, moved(pixels));
    };
    await Promise.all(wanted.map(send));
    this.#images = images;
    this.#picturesKey = picturesKeyOf(subject);
  }
}
