import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Address, Look, Spot } from "#core";
import { messageOf } from "../../shared/errors";
import { ask } from "../engine";
import { theme } from "../shell/theme";
import { orbit, type Vector, wireframe } from "../state/view";
import { plain } from "../text";
import { type Size, useSize } from "../widgets/hooks";
import { NO_WEBGL, useRenderer } from "./context";
import { type Position, useGestures } from "./gestures";
import { approach, aspect, camera, slide, turn } from "./orbit";
import type { Renderer } from "./renderer";
import { useUpload } from "./upload";

const PIXELS_PER_RADIAN = 130;
/** An arrow key acts as a drag of this many CSS pixels. */
const KEY_DRAG = 17;
const SHRUNK = "An image is too large for this GPU, and is drawn smaller here.";

function backgroundOf(element: Element): Vector {
  const levels = getComputedStyle(element).backgroundColor.match(/[\d.]+/g) ?? [];
  const [red = 0, green = 0, blue = 0] = levels.map((level) => Number(level) / 255);
  return [red, green, blue];
}

function resize(canvas: HTMLCanvasElement, size: Size): void {
  const width = Math.round(size.width * devicePixelRatio);
  const height = Math.round(size.height * devicePixelRatio);
  // Setting either clears the canvas, even to the value that it has.
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

interface Drawing {
  /** Absent while it lacks anything that it needs. */
  renderer: Renderer | undefined;
  /** Changes whenever what the renderer holds does. */
  uploaded: unknown;
  size: Size;
  hiddenLayers: number[] | undefined;
  marker: Vector | undefined;
}

/** Draws a frame whenever anything in it changes. Returns why the last one failed, if it did. */
function useFrames(canvas: RefObject<HTMLCanvasElement | null>, drawing: Drawing): string | undefined {
  const { renderer, uploaded, size, hiddenLayers, marker } = drawing;
  const [failure, setFailure] = useState<string | undefined>(undefined);
  const view = camera.value;
  const hasWireframe = wireframe.value;
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element || !renderer || !uploaded || !view || size.height === 0) return;
    const request = requestAnimationFrame(() => {
      resize(element, size);
      const background = backgroundOf(element);
      try {
        renderer.draw({
          camera: view,
          background,
          hiddenLayers: hiddenLayers ?? [],
          wireframe: hasWireframe,
          marker,
        });
        setFailure(undefined);
      } catch (thrown) {
        setFailure(messageOf(thrown));
      }
      element.setAttribute("aria-busy", "false");
    });
    return () => {
      cancelAnimationFrame(request);
      element.setAttribute("aria-busy", "true");
    };
  }, [renderer, uploaded, view, size, hasWireframe, hiddenLayers, marker, theme.value]);
  return failure;
}

interface Props {
  address: Address;
  look: Look;
  revision: number;
  note: string;
  marker?: Vector | undefined;
  onPick(spot: Spot | undefined): void;
}

export function Scene({ address, look, revision, note, marker, onPick }: Props): JSX.Element {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(pane);
  const { width, height } = size;
  useLayoutEffect(() => {
    if (height > 0) aspect.value = width / height;
  }, [width, height]);

  const context = useRenderer(canvas);
  const upload = useUpload(context.renderer, address, look, revision);
  const renderer = upload.isStale ? undefined : context.renderer;
  const failure = useFrames(canvas, {
    renderer,
    uploaded: upload.value,
    size,
    hiddenLayers: look.hiddenLayers,
    marker,
  });

  const pick = async ([x, y]: Position): Promise<void> => {
    if (!camera.value) return;
    const picking = ask("pick", address, look, camera.value, x / width, 1 - y / height);
    onPick(await picking.catch(() => undefined));
  };
  const drag = ([across, down]: Position, slides: boolean): void => {
    const side = Math.min(width, height);
    if (slides) slide(across / side, down / side);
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

  const problem = context.problem ?? upload.problem ?? failure;
  const caption = upload.value?.hasShrunk ? `${note} ${SHRUNK}` : note;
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
      {problem ? (
        <p class="placeholder" role="alert">
          {plain(problem)}
        </p>
      ) : (
        <div class="overlay">
          <span class="grow">
            <span>{upload.isStale ? "Preparing…" : caption}</span>
          </span>
        </div>
      )}
    </div>
  );
}
