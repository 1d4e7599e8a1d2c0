/** Gets a WebGL2 context, and gets it back when it is lost. */

import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Renderer } from "./renderer";

export const NO_WEBGL =
  "The 3D view needs WebGL2, which this browser does not offer. Everything else works without it.";
const LOST = "The graphics context was lost, and is being restored…";

/** A renderer, or why there is none. At first there is neither. */
interface Context {
  renderer?: Renderer;
  problem?: string;
}

/** A restored context gets a new renderer, to which everything is uploaded again. */
export function useRenderer(canvas: RefObject<HTMLCanvasElement | null>): Context {
  const [context, setContext] = useState<Context>({});
  useEffect(() => {
    const element = canvas.current;
    const gl = element?.getContext("webgl2", { preserveDrawingBuffer: true });
    if (!element || !gl) return setContext({ problem: NO_WEBGL });

    const start = (): void => setContext({ renderer: new Renderer(gl) });
    const onLost = (event: Event): void => {
      // Without this, the browser never restores it.
      event.preventDefault();
      setContext({ problem: LOST });
    };
    const listening = new AbortController();
    element.addEventListener("webglcontextlost", onLost, listening);
    element.addEventListener("webglcontextrestored", start, listening);
    start();
    return () => {
      listening.abort();
      // Browsers keep only a few contexts alive, and would otherwise drop one that is in use.
      gl.getExtension("WEBGL_lose_context")?.loseContext();
    };
  }, [canvas]);
  return context;
}
