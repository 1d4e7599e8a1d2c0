/** What can be exported, and how each is made. */

import { signal } from "@preact/signals";
import type { Look } from "#core";
import { fileName } from "../../shared/paths";
import { ask } from "../engine";
import { save } from "../files/save";
import { saveWorkspace } from "../notes/file";
import type { Shown } from "../state/selection";
import { keptGuesses } from "../state/view";
import { saveAll, saveOne, saveReport } from "./jobs";
import { gltfStem, pictureStem, portraitStem, viewStem } from "./names";

export interface Offer {
  label: string;
  run(): Promise<unknown>;
}

/** The longest side of a model's picture or baked texture, where the user has chosen one. */
export const size = signal<number | undefined>(undefined);

const sized = (look: Look): Look => ({ ...look, size: size.value });

/** An offer to save what `make` gives, as `stem.extension`. */
function offer(label: string, stem: string, extension: string, make: () => Promise<Blob | string>): Offer {
  return { label, run: async () => save(stem, extension, await make()) };
}

export const REPORT: Offer = { label: "Report to send, as HTML", run: saveReport };

export const MISSING_MAPS = offer("Missing maps as CSV", "missing-maps", "csv", () => ask("missingMapsCsv"));

export const MISSING_OBJECTS = offer("Missing objects as CSV", "missing-objects", "csv", () =>
  ask("missingObjectsCsv"),
);

export const ARCHIVE_OFFERS: Offer[] = [
  REPORT,
  MISSING_MAPS,
  MISSING_OBJECTS,
  offer("Findings as CSV", "findings", "csv", () => ask("findingsCsv")),
  offer("Report as JSON", "report", "json", () => ask("reportJson")),
  { label: "Notes and choices as JSON", run: saveWorkspace },
  offer("Notes and choices as CSV", "notes", "csv", () => ask("decisionsCsv")),
  { label: "All pictures as a zip", run: () => saveAll("png", sized(keptGuesses())) },
  { label: "All models as glTF, in a zip", run: () => saveAll("glb", sized(keptGuesses())) },
];

async function photograph(canvas: HTMLCanvasElement): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("The view is empty.");
  return blob;
}

/** With one of its surfaces selected, it is still the whole model that is exported. */
export const subjectOf = ({ view: { body, row } }: Shown): string =>
  body.type === "object" ? fileName(row.address.path) : row.name;

function modelOffers({ view, look }: Shown): Offer[] {
  const model = { path: view.row.address.path, part: "" };
  const chosen = sized(look);
  const noun = view.body.type === "object" && view.body.scene ? "Scene" : "Model";
  return [
    { label: `${noun} as glTF`, run: () => saveOne("glb", gltfStem(view, chosen), model, chosen) },
    { label: `${noun} as PNG`, run: () => saveOne("png", portraitStem(view, chosen), model, chosen) },
  ];
}

export function selectionOffers(shown: Shown): Offer[] {
  const { view, look } = shown;
  const { address } = view.row;
  const { type } = view.body;
  const stem = pictureStem(view, look);
  const file = fileName(address.path);
  const canvas = document.querySelector<HTMLCanvasElement>("canvas.scene");

  const offers = type === "object" ? modelOffers(shown) : [];
  if (type === "picture" || type === "material" || type === "gauge")
    offers.push({ label: "Picture as PNG", run: () => saveOne("png", stem, address, look) });
  if (type === "gauge") offers.push(offer("Gauge as SVG", stem, "svg", () => ask("svg", address, look)));
  if (canvas) offers.push(offer("3D view as PNG", viewStem(view, look), "png", () => photograph(canvas)));
  offers.push(offer("Structure as JSON", file, "json", () => ask("structureJson", address.path)));
  return offers;
}
