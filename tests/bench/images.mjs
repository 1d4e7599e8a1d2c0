// The images that decoders race on: each of four kinds from the corpus, and again small and large.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CompressionMethod, ImageMagick, MagickGeometry, QuantizeSettings } from "./magick.mjs";
import { cached, shared } from "./subjects.mjs";

export const KINDS = [
  {
    name: "8-bit PCX",
    format: "PCX",
    variant: /^PCX .* 8bpp x1/,
    packed: true,
  },
  {
    name: "raw TGA",
    format: "TGA",
    variant: /^TGA type [123] /,
    packed: false,
  },
  {
    name: "RLE TGA",
    format: "TGA",
    variant: /^TGA type (9|10|11) /,
    packed: true,
  },
  { name: "RLE SGI", format: "SGI", variant: /^SGI RLE/, packed: true },
];

/** ImageMagick's own pictures, which share nothing with the corpus. */
const SIZES = [
  { side: 64, pictures: ["logo", "wizard", "rose"] },
  { side: 2048, pictures: ["wizard"] },
];

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

export const magickPixels = (image) =>
  image.getPixels((pixels) => pixels.toByteArray(0, 0, image.width, image.height, "RGBA"));

// A Buffer may share its memory with others, which peers that take an ArrayBuffer cannot allow for.
function load({ format }, path, pixels, hash) {
  return {
    format,
    path,
    bytes: new Uint8Array(readFileSync(path)),
    pixels,
    hash,
  };
}

export function fromCorpus(kind) {
  const expected = JSON.parse(readFileSync(shared("corpus/raster/expected.json"), "utf8"));
  return Object.entries(expected)
    .filter(([, file]) => file.sha256 && kind.variant.test(file.variant))
    .map(([path, file]) =>
      load(kind, shared(`corpus/raster/${path}`), file.width * file.height, file.sha256),
    );
}

function write({ format, packed }, picture, side, folder) {
  ImageMagick.read(`${picture}:`, (image) => {
    image.resize(
      Object.assign(new MagickGeometry(side, side), {
        ignoreAspectRatio: true,
      }),
    );
    if (format === "PCX") image.quantize(Object.assign(new QuantizeSettings(), { colors: 256 }));
    image.settings.compression = packed ? CompressionMethod.RLE : CompressionMethod.NoCompression;
    image.write(format, (bytes) => writeFileSync(join(folder, `image.${format}`), bytes));
    writeFileSync(join(folder, "sha256"), sha256(magickPixels(image)));
  });
}

/** A square image of one kind. The expected hash is of the pixels that were given to its writer. */
export function drawn(kind, picture, side) {
  const name = `${kind.name}-${picture}-${side}`.replace(" ", "-");
  const folder = cached(name, (draft) => write(kind, picture, side, draft));
  return load(
    kind,
    join(folder, `image.${kind.format}`),
    side * side,
    readFileSync(join(folder, "sha256"), "utf8"),
  );
}

export function imageSets() {
  return KINDS.flatMap((kind) => [
    { title: `${kind.name}, corpus`, files: fromCorpus(kind) },
    ...SIZES.map(({ side, pictures }) => ({
      title: `${kind.name}, ${side}²`,
      files: pictures.map((picture) => drawn(kind, picture, side)),
    })),
  ]);
}
