/** What can be exported, and how each is made. */

import { proxy } from "comlink";
import { fileName } from "../../shared/paths";
import { ask, call } from "../engine";
import { save } from "../files/save";
import { progress, warn } from "../state/notices";
import type { Shown } from "../state/selection";
import { counted } from "../text";

export interface Offer {
  label: string;
  run(): Promise<void>;
}

/** An offer to save what `make` gives, as `stem.extension`. */
function offer(label: string, stem: string, extension: string, make: () => Promise<Blob | string>): Offer {
  return { label, run: async () => save(stem, extension, await make()) };
}

async function saveAllPictures(): Promise<void> {
  const control = new AbortController();
  const proceed = async (done: number, total: number): Promise<boolean> => {
    progress.value = { label: "Exporting", done, total, cancel: () => control.abort() };
    return !control.signal.aborted;
  };
  try {
    const result = await call((api) => api.pngZip(proxy(proceed)));
    if (!result) return;
    const { zip, skipped } = result;
    if (skipped.length > 0) warn(`${counted(skipped.length, "picture")} could not be drawn.`, skipped);
    await save("pictures", "zip", zip);
  } finally {
    progress.value = undefined;
  }
}

export const MISSING_MAPS = offer("Missing maps as CSV", "missing-maps", "csv", () => ask("missingMapsCsv"));

export const ARCHIVE_OFFERS: Offer[] = [
  MISSING_MAPS,
  offer("Findings as CSV", "findings", "csv", () => ask("findingsCsv")),
  offer("Report as JSON", "report", "json", () => ask("reportJson")),
  { label: "All pictures as a zip", run: saveAllPictures },
];

async function photograph(canvas: HTMLCanvasElement): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("The view is empty.");
  return blob;
}

export function selectionOffers({ view, look }: Shown): Offer[] {
  const { address, name } = view.row;
  const { type } = view.body;
  const file = fileName(address.path);
  const stem = [file, address.part && name, look.reading, look.channel].filter(Boolean).join(".");
  const canvas = document.querySelector<HTMLCanvasElement>("canvas.scene");

  const offers: Offer[] = [];
  if (type === "picture" || type === "material" || type === "gauge")
    offers.push(offer("Picture as PNG", stem, "png", () => call((api) => api.png(address, look))));
  if (type === "gauge") offers.push(offer("Gauge as SVG", stem, "svg", () => ask("svg", address, look)));
  if (canvas) offers.push(offer("3D view as PNG", `${stem}.view`, "png", () => photograph(canvas)));
  offers.push(offer("Structure as JSON", file, "json", () => ask("structureJson", address.path)));
  return offers;
}
