// ImageMagick in wasm: a peer, and the independent writer of the inputs that are not from the corpus.

import { readFileSync } from "node:fs";
import { initializeImageMagick } from "@imagemagick/magick-wasm";

await initializeImageMagick(
  readFileSync(new URL(import.meta.resolve("@imagemagick/magick-wasm/magick.wasm"))),
);

export * from "@imagemagick/magick-wasm";
