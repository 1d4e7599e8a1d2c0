import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Address, Look, Shading, Spot } from "#core";
import { messageOf } from "../../shared/streams";
import { ask } from "../engine";
import { theme } from "../shell/theme";
import { orbit, type Vector, wireframe } from "../state/view";
import { keyOf, plain } from "../text";
import { type Answered, useAnswer, useSize } from "../widgets/hooks";
import { ARROWS, isForeign, type Position, useGestures, ZOOM_KEYS } from "./gestures";
import { approach, aspect, bounds, camera, slide, turn } from "./orbit";
import { type Picture, Renderer } from "./renderer";

const NO_WEBGL =
  "The 3D view needs WebGL2, which this browser does not offer. Everything else works without it.";
const LOST = "The graphics context was lost, and is being restored…";

/** A renderer, or why there is none. A restored context gets a new one, to which everything is uploaded again. */
function useRenderer(canvas: RefObject<HTMLCanvasElement | null>): Renderer | string {
  const [renderer, setRenderer] = useState<Renderer | string>("");
  useEffect(() => {
    const element = canvas.current;
    const gl = element?.getContext("webgl2", { preserveDrawingBuffer: true });
    setRenderer(gl ? new Renderer(gl) : NO_WEBGL);
    if (!element || !gl) return;
    const listening = new AbortController();
    const onLost = (event: Event): void => {
      // Without this, the browser never restores it.
      event.preventDefault();
      setRenderer(LOST);
    };
    element.addEventListener("webglcontextlost", onLost, listening);
    element.addEventListener("webglcontextrestored", () => setRenderer(new Renderer(gl)), listening);
    return () => {
      listening.abort();
      gl.getExtension("WEBGL_lose_context")?.loseContext();
    };
  }, [canvas]);
  return renderer;
}

async function pictureOf(address: Address, largest: number): Promise<[string, Picture]> {
  const pixels = await ask("picture", address, {});
  if (Math.max(pixels.width, pixels.height) <= largest) return [keyOf(address), pixels];
  const size = {
    resizeWidth: Math.min(pixels.width, largest),
    resizeHeight: Math.min(pixels.height, largest),
  };
  return [
    keyOf(address),
    await createImageBitmap(new ImageData(pixels.data, pixels.width), { ...size, premultiplyAlpha: "none" }),
  ];
}

/** Keeps a renderer supplied, fetching only the part that changed, and handing it all over at once. */
function useSupply(
  renderer: Renderer | string,
  address: Address,
  look: Look,
  revision: number,
): Answered<Shading | undefined> {
  const held = useRef({ renderer, mesh: "", pictures: "" }).current;
  const meshKey = JSON.stringify([address, look.shape, look.tiled]);
  return useAnswer(async () => {
    if (typeof renderer === "string") return undefined;
    if (held.renderer !== renderer) Object.assign(held, { renderer, mesh: "", pictures: "" });
    const picturesKey = JSON.stringify([address, revision]);
    const [geometry, shading] = await Promise.all([
      held.mesh === meshKey ? undefined : ask("mesh", address, look),
      ask("shading", address, look),
    ]);
    if (held.pictures !== picturesKey) {
      const images = new Map(
        shading.materials.flatMap(({ images }) => images.map((image) => [keyOf(image), image] as const)),
      );
      renderer.setPictures(
        new Map(
          await Promise.all([...images.values()].map((image) => pictureOf(image, renderer.largestTexture))),
        ),
      );
    }
    if (geometry) {
      renderer.setMesh(geometry.mesh);
      bounds.value = geometry.bounds;
    }
    renderer.setShading(shading);
    Object.assign(held, { mesh: meshKey, pictures: picturesKey });
    return shading;
  }, [renderer, meshKey, revision, JSON.stringify([look.channel, look.muted, look.solo, look.backFaces])]);
}

function backgroundOf(element: Element): Vector {
  const [red = 0, green = 0, blue = 0] =
    getComputedStyle(element)
      .backgroundColor.match(/[\d.]+/g)
      ?.map((level) => Number(level) / 255) ?? [];
  return [red, green, blue];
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
  const { width, height } = useSize(pane);
  const renderer = useRenderer(canvas);
  const supply = useSupply(renderer, address, look, revision);
  const [failure, setFailure] = useState("");
  const [view, showsEdges] = [camera.value, wireframe.value];

  useLayoutEffect(() => {
    if (height > 0) aspect.value = width / height;
  }, [width, height]);

  useLayoutEffect(() => {
    const element = canvas.current;
    if (typeof renderer === "string" || !element || !view || !supply.value || supply.isStale || height === 0)
      return;
    const frame = requestAnimationFrame(() => {
      const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
      if (element.width !== across || element.height !== down)
        Object.assign(element, { width: across, height: down });
      try {
        renderer.draw({
          camera: view,
          background: backgroundOf(element),
          hiddenLayers: look.hiddenLayers ?? [],
          wireframe: showsEdges,
          marker,
        });
        setFailure("");
      } catch (thrown) {
        setFailure(messageOf(thrown));
      }
      element.ariaBusy = "false";
    });
    return () => {
      cancelAnimationFrame(frame);
      element.ariaBusy = "true";
    };
  }, [
    renderer,
    supply.value,
    supply.isStale,
    view,
    width,
    height,
    showsEdges,
    look.hiddenLayers,
    marker,
    theme.value,
  ]);

  const pick = ([x, y]: Position): void =>
    void (
      view &&
      ask("pick", address, look, view, x / width, 1 - y / height).then(onPick, () => onPick(undefined))
    );
  const drag = ([across, down]: Position, slides: boolean): void => {
    const side = Math.min(width, height);
    if (slides) slide(across / side, down / side);
    else turn(-across / 130, down / 130);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [arrow, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (isForeign(event) || !(arrow || factor || event.key === "0" || event.key === "Enter")) return;
    event.preventDefault();
    if (arrow) drag([arrow[0] * 17, arrow[1] * 17], event.shiftKey);
    else if (factor) approach(Math.sqrt(factor));
    else if (event.key === "0") orbit.value = undefined;
    else pick([width / 2, height / 2]);
  };

  const gestures = useGestures({ drag, zoom: approach, tap: pick });
  const trouble = typeof renderer === "string" ? renderer : (supply.problem ?? failure);
  return (
    <div
      ref={pane}
      class="pane solid"
      role="application"
      aria-label="3D view. The arrow keys turn it, and Enter traces its middle."
      tabIndex={0}
      onKeyDown={onKeyDown}
      {...gestures}
    >
      <canvas ref={canvas} class={renderer === NO_WEBGL ? undefined : "scene"} hidden={Boolean(trouble)} />
      {trouble ? (
        <p class="placeholder" role="alert">
          {plain(trouble)}
        </p>
      ) : (
        <div class="overlay">
          <span class="grow">
            <span>{supply.isStale ? "Preparing…" : note}</span>
          </span>
        </div>
      )}
    </div>
  );
}
