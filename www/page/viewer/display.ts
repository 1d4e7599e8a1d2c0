/** Keeps a canvas showing a subject. The last picture stays until the next is ready. */

import { batch, effect, signal } from "@preact/signals";
import type { Playback, Screen } from "#core";
import { messageOf } from "../../shared/errors";
import type { Frame, Painted } from "../../shared/painting";
import { ask } from "../engine";
import { LatestOnly } from "../engine/latest";
import { awaited } from "../engine/lull";
import { theme } from "../shell/theme";
import { showsWireframe } from "../state/selection";
import type { Size } from "../widgets/hooks";
import { camera, drawnFrame, sceneCamera, screen } from "./orbit";
import { painter } from "./painter";
import { playhead } from "./playhead";
import { type Subject, Upload } from "./upload";

export interface Wanted extends Subject {
  /** In CSS pixels. */
  size: Size;
}

const NONE: number[] = [];
/** The GPU is given nothing until the draft is done, so that is kept to a quarter of the pixels. */
const DRAFT_SCALE = 0.5;

function atPlayhead(wanted: Wanted): Wanted {
  const { look } = wanted;
  const frame = playhead.peek() ?? look.shaping?.frame;
  return { ...wanted, look: { ...look, shaping: { ...look.shaping, frame } } };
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
  /** What the picture on screen is of. */
  drawn: Subject | undefined;

  readonly #canvas: HTMLCanvasElement;
  readonly #closing = new AbortController();
  readonly #upload = new Upload(this.#closing.signal);
  readonly #queue = new LatestOnly();
  readonly #stopFollowing: () => void;
  #wanted: Wanted | undefined;
  /** Counts the changes, so that the picture after the last is known. */
  #changes = 0;
  /** All that the GPU's last picture was drawn from, as text. */
  #shown = "";
  /** The file that was last on show. */
  #path = "";

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#stopFollowing = effect(() => {
      void [camera.value, playhead.value, showsWireframe.value, theme.value];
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
    batch(() => {
      drawnFrame.value = undefined;
      sceneCamera.value = undefined;
    });
  }

  #refresh(): void {
    const change = ++this.#changes;
    this.#canvas.setAttribute("aria-busy", "true");
    void this.#queue.run(async () => {
      // Whatever else changes in this task goes into the same picture.
      await Promise.resolve();
      const wanted = this.#wanted;
      if (!wanted || wanted.size.height === 0) return;
      this.problem.value = await this.#update(atPlayhead(wanted)).then(() => undefined, messageOf);
      if (change !== this.#changes || this.#closing.signal.aborted) return;
      this.#canvas.setAttribute("aria-busy", "false");
    });
  }

  async #update(wanted: Wanted): Promise<void> {
    if (!this.#upload.holds(wanted)) this.isPreparing.value = true;
    if (wanted.address.path !== this.#path) await this.#showDraft(wanted);
    const frame = this.#frameOf(wanted, await this.#upload.update(wanted));
    const key = JSON.stringify({
      ...frame,
      instances: undefined,
      stage: undefined,
      of: this.#upload.version,
    });
    if (!frame || key === this.#shown) return;
    this.#closing.signal.throwIfAborted();
    // Thumbnails wait, since a GPU that is only software needs every core.
    const painted = await awaited(painter().paint(frame));
    this.#closing.signal.throwIfAborted();
    this.#present(frame, painted);
    this.#shown = key;
    this.drawn = wanted;
  }

  /** A scene has dozens of shaders, which may take a driver seconds. The core draws the same picture sooner. */
  async #showDraft(wanted: Wanted): Promise<void> {
    const { address, look, size } = wanted;
    this.#path = address.path;
    const playback = await this.#upload.playback(wanted);
    if (!playback.camera || this.#closing.signal.aborted) return;
    sceneCamera.value = playback.camera;
    const frame = this.#frameOf(wanted, playback);
    const side = Math.ceil(Math.max(size.width, size.height) * DRAFT_SCALE);
    const draft = frame && (await ask("draft", address, look, frame.camera, side));
    if (!draft) return;
    const picture = await createImageBitmap(new ImageData(draft.data, draft.width));
    this.#closing.signal.throwIfAborted();
    this.#put(picture);
    announce(frame);
    drawnFrame.value = frame;
    this.drawn = wanted;
  }

  #frameOf({ look, size }: Wanted, { instances, stage }: Playback): Frame | undefined {
    const seenFrom = camera.peek();
    if (!seenFrom) return undefined;
    return {
      size: [devicePixels(size.width), devicePixels(size.height)],
      pixelRatio: devicePixelRatio,
      camera: seenFrom,
      instances,
      stage,
      background: backgroundOf(this.#canvas),
      hiddenLayers: look.hiddenLayers ?? NONE,
      hiddenSurfaces: look.hiddenSurfaces ?? NONE,
      wireframe: showsWireframe.peek(),
    };
  }

  #put(picture: ImageBitmap): void {
    const canvas = this.#canvas;
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
  }

  #present(frame: Frame, { picture, overflows, hasShrunk }: Painted): void {
    this.#put(picture);
    batch(() => {
      announce(frame);
      drawnFrame.value = frame;
      this.isPreparing.value = false;
      this.overflows.value = overflows;
      this.hasShrunk.value = hasShrunk;
    });
  }
}
