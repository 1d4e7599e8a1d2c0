import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../numbers";
import type { Pixel } from "../state/view";
import { type Size, useSize } from "../widgets/hooks";
import { type Position, useGestures } from "./gestures";
import { Viewport } from "./viewport";

/** How far an arrow key pans, in CSS pixels, and how many pixels it moves the mark with Shift. */
const KEY_PAN = 40;
const SHIFTED_STRIDE = 10;

interface Props {
  /** The content's size in its own pixels. */
  width: number;
  height: number;
  label: string;
  note?: string;
  /** The pixel to outline. With `onHover`, the arrow keys move it. */
  marked?: Pixel | undefined;
  onPoint?(pixel: Pixel | undefined, target: EventTarget | null): void;
  onHover?(pixel: Pixel | undefined): void;
  children: ComponentChildren;
}

/** The place on screen of a rectangle of the content's pixels. */
function boxOf(viewport: Viewport, corner: Pixel, { width, height }: Size): Record<string, string> {
  const [left, top] = viewport.positionOf(corner);
  const { scale } = viewport.zoom;
  return { left: `${left}px`, top: `${top}px`, width: `${width * scale}px`, height: `${height * scale}px` };
}

function Overlay({ viewport, note }: { viewport: Viewport; note: string | undefined }): JSX.Element {
  return (
    <div class="overlay">
      <span class="grow">
        <span>{note}</span>
      </span>
      <button type="button" aria-label="Zoom out" onClick={() => viewport.zoomBy(0.5)}>
        −
      </button>
      <button type="button" title="Fit" onClick={() => viewport.fit()}>
        {Math.round(viewport.zoom.scale * 100)}%
      </button>
      <button type="button" aria-label="Zoom in" onClick={() => viewport.zoomBy(2)}>
        +
      </button>
    </div>
  );
}

export function ZoomPane({
  width,
  height,
  label,
  note,
  marked,
  onPoint,
  onHover,
  children,
}: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const viewport = new Viewport({ width, height }, useSize(element));

  const moveMark = ([across, down]: Position, stride: number): void => {
    const [column, row] = marked ?? [Math.floor(viewport.zoom.x), Math.floor(viewport.zoom.y)];
    const to: Pixel = [
      clamp(column + across * stride, 0, width - 1),
      clamp(row + down * stride, 0, height - 1),
    ];
    onPoint?.(to, null);
    viewport.reveal(to);
  };
  const gestures = useGestures({
    drag: (by) => viewport.pan(by),
    zoom: (factor, at) => viewport.zoomBy(factor, at),
    tap: (at, target) => onPoint?.(viewport.pixelAt(at), target),
    hover: (at) => onHover?.(at && viewport.pixelAt(at)),
    arrow([across, down], isShifted) {
      if (onHover) moveMark([across, down], isShifted ? SHIFTED_STRIDE : 1);
      else viewport.pan([-KEY_PAN * across, -KEY_PAN * down]);
    },
    zoomStep: (factor) => viewport.zoomBy(factor),
    fit: () => viewport.fit(),
  });

  return (
    <div ref={element} class="pane flat" role="application" aria-label={label} tabIndex={0} {...gestures}>
      {viewport.pane.width > 0 && (
        <div
          class={viewport.zoom.scale >= 1 ? "content checkered crisp" : "content checkered"}
          style={boxOf(viewport, [0, 0], viewport.content)}
        >
          {children}
        </div>
      )}
      {marked && <div class="outline" style={boxOf(viewport, marked, { width: 1, height: 1 })} />}
      <Overlay viewport={viewport} note={note} />
    </div>
  );
}
