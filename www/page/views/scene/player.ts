/** Moves the playhead by the clock or by hand. Where it comes to rest is the look's frame. */

import { batch, signal } from "@preact/signals";
import type { SceneView } from "#core";
import { clamp } from "../../numbers";
import { adjustShaping } from "../../state/view";
import { playhead } from "../../viewer/playhead";

export type Timing = Pick<SceneView, "frames" | "framesPerSecond">;

/** Keys go on beyond the frames that are played, so any frame that the core can count may be asked for. */
const FARTHEST_FRAME = 2 ** 31 - 1;

export class Player {
  readonly isPlaying = signal(false);
  #request = 0;
  readonly #restingFrame = signal(0);
  /** The frame that it last gave the look. */
  #givenFrame: number | undefined;

  constructor(readonly timing: Timing) {
    this.#restingFrame.value = timing.frames.first;
  }

  get frame(): number {
    return playhead.value ?? this.#restingFrame.value;
  }

  /** Takes the look's frame, once the view has it. One that comes from elsewhere, as by Back, stops it. */
  restAt(frame: number): void {
    batch(() => {
      this.#restingFrame.value = frame;
      if (frame !== this.#givenFrame) this.#stopClock();
      if (!this.isPlaying.peek()) playhead.value = undefined;
    });
  }

  toggle(): void {
    if (this.isPlaying.peek()) this.pause();
    else this.#play();
  }

  pause(): void {
    if (this.isPlaying.peek()) this.goTo(this.frame);
  }

  /** Shows a frame on the way to another. */
  scrub(frame: number): void {
    this.#stopClock();
    playhead.value = clamp(Math.round(frame), -FARTHEST_FRAME, FARTHEST_FRAME);
  }

  /** Goes no further outside the frames that are played than it is. */
  step(frames: number): void {
    const { first, last } = this.timing.frames;
    const from = this.frame;
    this.goTo(clamp(from + frames, Math.min(from, first), Math.max(from, last)));
  }

  goTo(frame: number): void {
    this.scrub(frame);
    const reached = this.frame;
    if (reached === this.#restingFrame.value) playhead.value = undefined;
    this.#givenFrame = reached;
    adjustShaping({ frame: reached });
  }

  /** Leaves the look alone, since it is by now another view's. */
  close(): void {
    this.#stopClock();
    playhead.value = undefined;
  }

  /** The frame is read from the clock, so those that there is no time to draw are dropped. */
  #play(): void {
    const { frames, framesPerSecond } = this.timing;
    const count = frames.last - frames.first + 1;
    const start = clamp(this.frame, frames.first, frames.last) - frames.first;
    const startedAt = performance.now();
    const tick = (): void => {
      const played = Math.floor(((performance.now() - startedAt) / 1000) * framesPerSecond);
      playhead.value = frames.first + ((start + played) % count);
      this.#request = requestAnimationFrame(tick);
    };
    this.isPlaying.value = true;
    tick();
  }

  #stopClock(): void {
    cancelAnimationFrame(this.#request);
    this.isPlaying.value = false;
  }
}
