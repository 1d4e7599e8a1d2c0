/** Where flat content lies in its pane, and how panning and zooming move it. */

import { clamp } from "../numbers";
import { type Pixel, type Zoom, zoom } from "../state/view";
import type { Size } from "../widgets/hooks";
import type { Position } from "./gestures";

const MOST_SCALE = 96;
/** What fitting leaves free around the content, in CSS pixels. The buttons lie below it. */
const MARGIN: Size = { width: 24, height: 56 };

export class Viewport {
  constructor(
    readonly content: Size,
    readonly pane: Size,
  ) {}

  /** The scale at which the content would just fill the pane. */
  get #fillingScale(): number {
    const across = Math.max(1, this.pane.width - MARGIN.width) / this.content.width;
    const down = Math.max(1, this.pane.height - MARGIN.height) / this.content.height;
    return Math.min(across, down);
  }

  get #fitted(): Zoom {
    const filling = this.#fillingScale;
    // A whole number of screen pixels to each of the picture's keeps them all the same size.
    const scale = filling < 2 ? filling : Math.min(Math.floor(filling), MOST_SCALE);
    return { scale, x: this.content.width / 2, y: this.content.height / 2 };
  }

  get zoom(): Zoom {
    return zoom.value ?? this.#fitted;
  }

  get middle(): Position {
    return [this.pane.width / 2, this.pane.height / 2];
  }

  /** Where in the pane a pixel's top left corner is. */
  positionOf([column, row]: Pixel): Position {
    const { scale, x, y } = this.zoom;
    const left = Math.round(this.pane.width / 2 - x * scale);
    const top = Math.round(this.pane.height / 2 - y * scale);
    return [left + column * scale, top + row * scale];
  }

  pixelAt([across, down]: Position): Pixel | undefined {
    const [left, top] = this.positionOf([0, 0]);
    const column = Math.floor((across - left) / this.zoom.scale);
    const row = Math.floor((down - top) / this.zoom.scale);
    const isInside = column >= 0 && row >= 0 && column < this.content.width && row < this.content.height;
    return isInside ? [column, row] : undefined;
  }

  #moveTo({ scale, x, y }: Zoom): void {
    zoom.value = { scale, x: clamp(x, 0, this.content.width), y: clamp(y, 0, this.content.height) };
  }

  pan([across, down]: Position): void {
    const { scale, x, y } = this.zoom;
    this.#moveTo({ scale, x: x - across / scale, y: y - down / scale });
  }

  /** Zooms so that what lies at a position stays there. */
  zoomBy(factor: number, [across, down]: Position = this.middle): void {
    const from = this.zoom;
    const leastScale = Math.min(this.#fillingScale, 1) / 2;
    const scale = clamp(from.scale * factor, leastScale, MOST_SCALE);
    const shift = 1 / from.scale - 1 / scale;
    const x = from.x + (across - this.pane.width / 2) * shift;
    const y = from.y + (down - this.pane.height / 2) * shift;
    this.#moveTo({ scale, x, y });
  }

  fit(): void {
    zoom.value = undefined;
  }

  /** Moves a pixel to the middle if it is out of sight. */
  reveal([column, row]: Pixel): void {
    const { scale, x, y } = this.zoom;
    const isBeside = Math.abs(column - x) * scale > this.pane.width / 2;
    const isAboveOrBelow = Math.abs(row - y) * scale > this.pane.height / 2;
    if (isBeside || isAboveOrBelow) this.#moveTo({ scale, x: column, y: row });
  }
}
