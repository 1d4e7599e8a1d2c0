/** The bridge to the worker that draws. One serves every 3D view in turn, and so keeps its compiled shaders. */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import type { PainterApi, PainterNews } from "../../shared/painting";
import { workerUrl } from "../assets";

const LOST = "The graphics context was lost, and is being restored…";
const STOPPED = "The 3D view could not be started. Reload the page to try again.";

/** Why nothing can be drawn, if so. Whenever this changes, the painter holds nothing. */
export const graphics = signal<{ problem?: string }>({});

let remote: Remote<PainterApi> | undefined;

function start(): Remote<PainterApi> {
  const worker = new Worker(workerUrl("painter.js"));
  worker.addEventListener("error", () => (graphics.value = { problem: STOPPED }));
  worker.addEventListener("message", ({ data }: MessageEvent<PainterNews>) => {
    if (data.context) graphics.value = data.context === "lost" ? { problem: LOST } : {};
  });
  return wrap(worker);
}

export function painter(): Remote<PainterApi> {
  remote ??= start();
  return remote;
}
