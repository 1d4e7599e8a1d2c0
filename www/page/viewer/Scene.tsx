import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Look, Spot } from "#core";
import { NO_WEBGL, SORTED_LAYERS } from "../../shared/painting";
import { ask } from "../engine";
import { attempt } from "../state/notices";
import { orbit, type Vector } from "../state/view";
import { keyOf, plain } from "../text";
import { useSize } from "../widgets/hooks";
import { Display } from "./display";
import { type Position, useGestures } from "./gestures";
import { Marker } from "./Marker";
import { approach, aspect, drawnFrame, slide, turn } from "./orbit";
import { graphics } from "./painter";
import type { Subject } from "./upload";

const PIXELS_PER_RADIAN = 130;
/** An arrow key acts as a drag of this many CSS pixels. */
const KEY_DRAG = 17;
const SHRUNK = "An image is too large for this GPU, and is drawn smaller here.";
const UNSORTED = `Only the nearest ${SORTED_LAYERS} see-through layers are blended by depth.`;

/** Both are shares of a side that has so many pixels. */
const middleOfPixel = (share: number, pixels: number): number => (Math.floor(share * pixels) + 0.5) / pixels;

/** A graphics context that is restored gets a new display, which uploads everything again. */
function useDisplay(canvas: RefObject<HTMLCanvasElement | null>): Display | undefined {
  const [display, setDisplay] = useState<Display | undefined>(undefined);
  const context = graphics.value;
  useLayoutEffect(() => {
    const opened = canvas.current && !context.problem ? new Display(canvas.current) : undefined;
    setDisplay(opened);
    return () => opened?.close();
  }, [context]);
  return display;
}

function captionOf(note: string, display: Display | undefined): string {
  if (!display || display.isPreparing.value) return "Preparing…";
  const sentences = [note, display.hasShrunk.value && SHRUNK, display.overflows.value && UNSORTED];
  return sentences.filter(Boolean).join(" ");
}

interface Props extends Subject {
  note: string;
  marker?: Vector | undefined;
  /** What is laid over the picture. */
  children?: ComponentChildren;
  /** `drawn` is the look of the picture that was clicked, which a playing scene has since left. */
  onPick(spot: Spot | undefined, drawn: Look): void;
}

export function Scene({ address, look, revision, note, marker, children, onPick }: Props): JSX.Element {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(pane);
  const { width, height } = size;
  useLayoutEffect(() => {
    if (height > 0) aspect.value = width / height;
  }, [width, height]);

  const display = useDisplay(canvas);
  const subjectKey = JSON.stringify([address, look, revision]);
  useLayoutEffect(() => display?.show({ address, look, revision, size }), [display, subjectKey, size]);

  const pick = ([x, y]: Position): void => {
    const drawn = drawnFrame.value;
    const subject = display?.drawn;
    // The last model's picture stays until this one's is ready.
    if (!drawn || !subject || keyOf(subject.address) !== keyOf(address)) return;
    const across = middleOfPixel(x / width, drawn.size[0]);
    const down = middleOfPixel(y / height, drawn.size[1]);
    attempt("That point could not be traced.", async () => {
      onPick(await ask("pick", address, subject.look, drawn.camera, across, 1 - down), subject.look);
    });
  };
  const drag = ([across, down]: Position, slides: boolean): void => {
    if (slides) slide(across / height, down / height);
    else turn(-across / PIXELS_PER_RADIAN, down / PIXELS_PER_RADIAN);
  };
  const gestures = useGestures({
    drag,
    zoom: approach,
    tap: pick,
    arrow: ([across, down], isShifted) => drag([across * KEY_DRAG, down * KEY_DRAG], isShifted),
    zoomStep: (factor) => approach(Math.sqrt(factor)),
    fit: () => (orbit.value = undefined),
    enter: () => pick([width / 2, height / 2]),
  });

  const problem = graphics.value.problem ?? display?.problem.value;
  return (
    <div
      ref={pane}
      class="pane solid"
      role="application"
      aria-label="3D view. The arrow keys turn it, and Enter traces its middle."
      tabIndex={0}
      {...gestures}
    >
      <canvas
        ref={canvas}
        class={problem === NO_WEBGL ? undefined : "scene"}
        hidden={problem !== undefined}
      />
      {!problem && children}
      {marker && !problem && <Marker at={marker} />}
      {problem ? (
        <p class="placeholder" role="alert">
          {plain(problem)}
        </p>
      ) : (
        <div class="overlay">
          <span class="grow">
            <span>{plain(captionOf(note, display))}</span>
          </span>
        </div>
      )}
    </div>
  );
}
