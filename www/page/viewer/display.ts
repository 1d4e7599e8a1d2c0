/** Keeps a canvas showing a subject. The last picture stays until the next is ready. */

import { batch, effect, signal } from "@preact/signals";
import type { Screen } from "#core";
import { messageOf } from "../../shared/errors";
import type { Frame, Painted } from "../../shared/painting";
import { LatestOnly } from "../engine/latest";
import { theme } from "../shell/theme";
import { showsWireframe } from "../state/selection";
import type { Size } from "../widgets/hooks";
import { camera, screen } from "./orbit";
import { painter } from "./painter";
import { type Subject, Upload } from "./upload";

export interface Wanted extends Subject {
  /** In CSS pixels. */
  size: Size;
}

function backgroundOf(element: Element): Frame["background"] {
  const levels = getComputedStyle(element).backgroundColor.match(/[\d.]+/g) ?? [];
  const [red = 0, green = 0, blue = 0] = levels.map((level) => Number(level) / 255);
  return [red, green, blue];
}

const devicePixels = (length: number): number => Math.max(1, Math.round(length * devicePixelRatio));

/** Tells the trace what the model is drawn on. */
function announce({ size, background }: Frame): void {
  const drawnOn: Screen = { size, backdrop: background };
  if (JSON.stringify(drawnOn) !== JSON.stringify(screen.peek())) screen.value = drawnOn;
}

export class Display {
  readonly problem = signal<string | undefined>(undefined);
  /** Whether more than a new frame is being waited for. */
  readonly isPreparing = signal(true);
  readonly hasShrunk = signal(false);
  readonly overflows = signal(false);

  readonly #canvas: HTMLCanvasElement;
  readonly #closing = new AbortController();
  readonly #upload = new Upload(this.#closing.signal);
  readonly #queue = new LatestOnly();
  readonly #stopFollowing: () => void;
  #wanted: Wanted | undefined;
  /** Counts the changes, so that the picture after the last is known. */
  #changes = 0;
  /** The frame on screen, as text. It is empty if the painter has since been given something new. */
  #shown = "";

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    // It starts up while the core reads the model.
    painter();
    this.#stopFollowing = effect(() => {
      void [camera.value, showsWireframe.value, theme.value];
      this.#refresh();
    });
  }

  show(wanted: Wanted): void {
    this.#wanted = wanted;
    this.#refresh();
  }

  close(): void {
    this.#stopFollowing();
    this.#queue.dropWaiting();
    this.#closing.abort();
    void painter().clear();
  }

  #refresh(): void {
    const change = ++this.#changes;
    this.#canvas.setAttribute("aria-busy", "true");
    void this.#queue.run(async () => {
      // Whatever else changes in this task goes into the same picture.
      await Promise.resolve();
      const wanted = this.#wanted;
      if (!wanted || wanted.size.height === 0) return;
      this.problem.value = await this.#update(wanted).then(() => undefined, messageOf);
      if (change !== this.#changes || this.#closing.signal.aborted) return;
      this.#canvas.setAttribute("aria-busy", "false");
    });
  }

  async #update(wanted: Wanted): Promise<void> {
    if (!this.#upload.holds(wanted)) {
      this.isPreparing.value = true;
      this.#shown = "";
      await this.#upload.update(wanted);
    }
    const frame = this.#frameOf(wanted);
    if (!frame || JSON.stringify(frame) === this.#shown) return;
    this.#closing.signal.throwIfAborted();
    const painted = await painter().paint(frame);
    this.#closing.signal.throwIfAborted();
    this.#present(frame, painted);
  }

  #frameOf({ look, size }: Wanted): Frame | undefined {
    const seenFrom = camera.peek();
    if (!seenFrom) return undefined;
    return {
      size: [devicePixels(size.width), devicePixels(size.height)],
      pixelRatio: devicePixelRatio,
      camera: seenFrom,
      background: backgroundOf(this.#canvas),
      hiddenLayers: look.hiddenLayers ?? [],
      hiddenSurfaces: look.hiddenSurfaces ?? [],
      wireframe: showsWireframe.peek(),
    };
  }

  #present(frame: Frame, { picture, overflows, hasShrunk }: Painted): void {
    const canvas = this.#canvas;
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    this.#shown = JSON.stringify(frame);
    batch(() => {
      announce(frame);
      this.isPreparing.value = false;
      this.overflows.value = overflows;
      this.hasShrunk.value = hasShrunk;
    });
  }
}
