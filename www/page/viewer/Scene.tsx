import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Address, Look, MeshPart, Screen, Spot } from "#core";
import { messageOf } from "../../shared/errors";
import { ask } from "../engine";
import { theme } from "../shell/theme";
import { orbit, type Vector, wireframe } from "../state/view";
import { keyOf, plain } from "../text";
import { type Size, useSize } from "../widgets/hooks";
import { NO_WEBGL, useRenderer } from "./context";
import { type Position, useGestures } from "./gestures";
import { Marker } from "./Marker";
import { approach, aspect, camera, screen, slide, turn } from "./orbit";
import { SORTED_LAYERS } from "./peeling";
import type { Renderer } from "./renderer";
import { useUpload } from "./upload";

const PIXELS_PER_RADIAN = 130;
/** An arrow key acts as a drag of this many CSS pixels. */
const KEY_DRAG = 17;
const SHRUNK = "An image is too large for this GPU, and is drawn smaller here.";
const UNSORTED = `Only the nearest ${SORTED_LAYERS} see-through layers are blended by depth.`;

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

/** Both are shares of a side that has so many pixels. */
const middleOfPixel = (share: number, pixels: number): number => (Math.floor(share * pixels) + 0.5) / pixels;

interface Drawing {
  /** Absent while it lacks anything that it needs. */
  renderer: Renderer | undefined;
  /** Changes whenever what the renderer holds does. */
  uploaded: unknown;
  /** Whether a newer upload is on its way. */
  isStale: boolean;
  size: Size;
  look: Look;
}

/** Tells the trace what the model is drawn on. */
function announce({ width, height }: HTMLCanvasElement, backdrop: Vector): void {
  const drawnOn: Screen = { size: [width, height], backdrop };
  if (JSON.stringify(drawnOn) !== JSON.stringify(screen.peek())) screen.value = drawnOn;
}

interface LastFrame {
  failure: string | undefined;
  /** Whether it had more see-through layers than are sorted. */
  overflows: boolean;
}

/** Draws a frame whenever anything in it changes. */
function useFrames(canvas: RefObject<HTMLCanvasElement | null>, drawing: Drawing): LastFrame {
  const { renderer, uploaded, isStale, size } = drawing;
  const { hiddenLayers, hiddenSurfaces } = drawing.look;
  const [failure, setFailure] = useState<string | undefined>(undefined);
  const [overflows, setOverflows] = useState(false);
  const view = camera.value;
  const hasWireframe = wireframe.value;
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element || !renderer || !uploaded || !view || size.height === 0) return;
    const request = requestAnimationFrame(() => {
      resize(element, size);
      const background = backgroundOf(element);
      announce(element, background);
      const isShown = ({ layer, surface }: MeshPart): boolean =>
        !hiddenLayers?.includes(layer) && !hiddenSurfaces?.includes(surface);
      try {
        const layers = renderer.draw({ camera: view, background, isShown, wireframe: hasWireframe });
        setOverflows(layers.overflows);
        setFailure(undefined);
      } catch (thrown) {
        setFailure(messageOf(thrown));
      }
      element.setAttribute("aria-busy", String(isStale));
    });
    return () => {
      cancelAnimationFrame(request);
      element.setAttribute("aria-busy", "true");
    };
  }, [renderer, uploaded, isStale, view, size, hasWireframe, hiddenLayers, hiddenSurfaces, theme.value]);
  return { failure, overflows };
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
  // While a slider moves, each shape is drawn as it comes. Another model's is never drawn in this one's place.
  const holdsThis = upload.value?.subject === keyOf(address);
  const renderer = holdsThis || !upload.isStale ? context.renderer : undefined;
  const { failure, overflows } = useFrames(canvas, {
    renderer,
    uploaded: upload.value,
    isStale: upload.isStale,
    size,
    look,
  });

  const pick = async ([x, y]: Position): Promise<void> => {
    if (!camera.value || !canvas.current) return;
    const across = middleOfPixel(x / width, canvas.current.width);
    const down = middleOfPixel(y / height, canvas.current.height);
    const picking = ask("pick", address, look, camera.value, across, 1 - down);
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
  const caption = [note, upload.value?.hasShrunk && SHRUNK, overflows && UNSORTED].filter(Boolean).join(" ");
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
      {marker && !problem && <Marker at={marker} />}
      {problem ? (
        <p class="placeholder" role="alert">
          {plain(problem)}
        </p>
      ) : (
        <div class="overlay">
          <span class="grow">
            <span>{upload.isStale ? "Preparing…" : plain(caption)}</span>
          </span>
        </div>
      )}
    </div>
  );
}
