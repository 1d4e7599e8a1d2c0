/** Asks the worker for thumbnails, in such an order that a click never waits behind a screenful of them. */

import { effect } from "@preact/signals";
import pLimit from "p-limit";
import type { Address, Look } from "#core";
import { ask, askInBackground } from "../engine";
import { lull } from "../engine/lull";
import { revision } from "../state/catalog";

/** A model is read and drawn anew each time, so a few screenfuls are kept for scrolling back. */
const KEPT_MODELS = 200;

const flatTurns = pLimit(2);
const modelTurns = pLimit(1);
/** The oldest first. */
const drawnModels = new Map<string, Drawn>();

export type Drawn = ImageData | "failed";

export interface Wanted {
  address: Address;
  look: Look;
  /** The longest side, in device pixels. */
  side: number;
  /** Aborted once it is out of view. If that is before its turn, it is not drawn. */
  signal: AbortSignal;
}

const failed = (): Drawn => "failed";

effect(() => {
  void revision.value;
  drawnModels.clear();
});

export function flatThumbnail({ address, look, side, signal }: Wanted): Promise<Drawn | undefined> {
  return flatTurns(() => (signal.aborted ? undefined : ask("thumbnail", address, look, side).catch(failed)));
}

function keep(key: string, drawn: Drawn): void {
  drawnModels.set(key, drawn);
  const [oldest = ""] = drawnModels.keys();
  if (drawnModels.size > KEPT_MODELS) drawnModels.delete(oldest);
}

/** Models take longer, so they are drawn one by one, and only while nothing else is asked for. */
export async function modelThumbnail({ address, look, side, signal }: Wanted): Promise<Drawn | undefined> {
  const key = JSON.stringify([revision.peek(), address, look, side]);
  const draw = async (): Promise<Drawn | undefined> => {
    await lull();
    if (!signal.aborted && !drawnModels.has(key)) {
      keep(key, await askInBackground("thumbnail", address, look, side).catch(failed));
    }
    return drawnModels.get(key);
  };
  return drawnModels.get(key) ?? modelTurns(draw);
}
