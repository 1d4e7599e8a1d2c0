// The images that decoders race on: each kind from the corpus, and the common ones again at a large size.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpus } from "../support/inputs.mjs";
import { CompressionMethod, ImageMagick, MagickGeometry, QuantizeSettings } from "./magick.mjs";
import { cached, shared } from "./subjects.mjs";

export const INDEXED_PCX = { name: "8-bit PCX", format: "PCX", variant: /^PCX .* 8bpp x1/, packed: true };

export const COMMON_KINDS = [
  INDEXED_PCX,
  { name: "raw TGA", format: "TGA", variant: /^TGA type [123] /, packed: false },
  { name: "RLE TGA", format: "TGA", variant: /^TGA type (9|10|11) /, packed: true },
  { name: "RLE SGI", format: "SGI", variant: /^SGI RLE/, packed: true },
];

const OTHER_KINDS = [
  { name: "other PCX", format: "PCX", variant: /^PCX (?!.* 8bpp x1)/ },
  { name: "raw SGI", format: "SGI", variant: /^SGI raw/ },
];

/** Below this, the cost of a call outweighs that of its pixels. */
const LEAST_PIXELS = 16_000;
const LARGE_SIDE = 2048;
/** Its expected picture has no alpha. */
const ILBM_WITH_ALPHA = "unusual-suspects/icon.iff";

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
  const ofKind = corpus("raster").filter(
    ({ expected }) => expected.sha256 && kind.variant.test(expected.variant),
  );
  return ofKind.map(({ file, expected }) =>
    load(kind, file, expected.width * expected.height, expected.sha256),
  );
}

/** Those whose pixels are exactly known. Only one reaches `LEAST_PIXELS`, so none is left out for its size. */
function ilbms() {
  const exact = corpus("ilbm").filter(
    ({ path, expected }) => expected.tolerance === 0 && path !== ILBM_WITH_ALPHA,
  );
  return exact.map(({ file, expected }) => {
    const rgba = ImageMagick.read(readFileSync(shared(`corpus/ilbm/${expected.picture}`)), magickPixels);
    return load({ format: "ILBM" }, file, rgba.length / 4, sha256(rgba));
  });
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

/** One of ImageMagick's own pictures, made square. The expected hash is of the pixels that were given to its writer. */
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
  const real = (kind) => ({
    title: `${kind.name}, corpus`,
    files: fromCorpus(kind).filter(({ pixels }) => pixels >= LEAST_PIXELS),
  });
  const large = (kind) => ({
    title: `${kind.name}, ${LARGE_SIDE}²`,
    files: [drawn(kind, "wizard", LARGE_SIDE)],
  });
  return [
    ...[...COMMON_KINDS, ...OTHER_KINDS].map(real),
    { title: "ILBM, corpus", files: ilbms() },
    ...COMMON_KINDS.map(large),
  ];
}
