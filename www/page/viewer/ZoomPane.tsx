import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Pixel, type Zoom, zoom } from "../state/view";
import { useSize } from "../widgets/hooks";
import { ARROWS, isForeign, type Position, useGestures, ZOOM_KEYS } from "./gestures";

const MOST_SCALE = 96;

interface Props {
  /** The content's size in its own pixels. */
  width: number;
  height: number;
  label: string;
  note?: string;
  /** The pixel to outline. With `onPoint`, the arrow keys move it. */
  marked?: Pixel | undefined;
  onPoint?(pixel: Pixel | undefined, target: EventTarget | null): void;
  onHover?(pixel: Pixel | undefined): void;
  children: ComponentChildren;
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
  const pane = useSize(element);
  const room = Math.max(1e-3, Math.min((pane.width - 24) / width, (pane.height - 56) / height));
  // A whole number of screen pixels to each of the picture's keeps them all the same size.
  const fitted: Zoom = {
    scale: room < 2 ? room : Math.min(Math.floor(room), MOST_SCALE),
    x: width / 2,
    y: height / 2,
  };
  const now = (): Zoom => zoom.value ?? fitted;
  const { scale, x, y } = now();
  const [left, top] = [Math.round(pane.width / 2 - x * scale), Math.round(pane.height / 2 - y * scale)];

  const place = (to: Zoom): void => {
    zoom.value = {
      scale: to.scale,
      x: Math.max(0, Math.min(width, to.x)),
      y: Math.max(0, Math.min(height, to.y)),
    };
  };
  const pixelAt = ([across, down]: Position): Pixel | undefined => {
    const [column, row] = [Math.floor((across - left) / scale), Math.floor((down - top) / scale)];
    return column >= 0 && row >= 0 && column < width && row < height ? [column, row] : undefined;
  };
  const zoomBy = (factor: number, [across, down]: Position = [pane.width / 2, pane.height / 2]): void => {
    const from = now();
    const to = Math.max(Math.min(room, 1) / 2, Math.min(MOST_SCALE, from.scale * factor));
    const shift = 1 / from.scale - 1 / to;
    place({
      scale: to,
      x: from.x + (across - pane.width / 2) * shift,
      y: from.y + (down - pane.height / 2) * shift,
    });
  };
  const pan = ([across, down]: Position): void =>
    place({ ...now(), x: now().x - across / scale, y: now().y - down / scale });
  const gestures = useGestures({
    drag: pan,
    zoom: zoomBy,
    tap: (at, target) => onPoint?.(pixelAt(at), target),
    hover: (at) => onHover?.(at && pixelAt(at)),
  });

  const step = ([across, down]: Position, stride: number): void => {
    const [column, row] = marked ?? [Math.floor(x), Math.floor(y)];
    const to: Pixel = [
      Math.max(0, Math.min(width - 1, column + across * stride)),
      Math.max(0, Math.min(height - 1, row + down * stride)),
    ];
    onPoint?.(to, null);
    if (Math.abs(to[0] - x) * scale > pane.width / 2 || Math.abs(to[1] - y) * scale > pane.height / 2)
      place({ scale, x: to[0], y: to[1] });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [arrow, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (isForeign(event) || !(arrow || factor || event.key === "0")) return;
    event.preventDefault();
    if (arrow && !onHover) pan([-40 * arrow[0], -40 * arrow[1]]);
    else if (arrow) step(arrow, event.shiftKey ? 10 : 1);
    else if (factor) zoomBy(factor);
    else zoom.value = undefined;
  };

  const box = (at: Position, [across, down]: Position): Record<string, string> => ({
    left: `${at[0]}px`,
    top: `${at[1]}px`,
    width: `${across * scale}px`,
    height: `${down * scale}px`,
  });
  return (
    <div
      ref={element}
      class="pane flat"
      role="application"
      aria-label={label}
      tabIndex={0}
      onKeyDown={onKeyDown}
      {...gestures}
    >
      {pane.width > 0 && (
        <div
          class={scale >= 1 ? "content checkered crisp" : "content checkered"}
          style={box([left, top], [width, height])}
        >
          {children}
        </div>
      )}
      {marked && (
        <div class="outline" style={box([left + marked[0] * scale, top + marked[1] * scale], [1, 1])} />
      )}
      <div class="overlay">
        <span class="grow">
          <span>{note}</span>
        </span>
        <button type="button" aria-label="Zoom out" onClick={() => zoomBy(0.5)}>
          −
        </button>
        <button type="button" title="Fit" onClick={() => (zoom.value = undefined)}>
          {Math.round(scale * 100)}%
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(2)}>
          +
        </button>
      </div>
    </div>
  );
}
