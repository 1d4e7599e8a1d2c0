// decode() beside the npm packages: from a file's bytes to RGBA that the caller owns.

import Pcx from "pcx-js";
import Tga from "tga-js";
import { TGALoader } from "three/addons/loaders/TGALoader.js";
import { contests } from "./decoders.mjs";
import { ffmpegWasm } from "./ffmpeg.mjs";
import { magickPixels, sha256 } from "./images.mjs";
import { ImageMagick } from "./magick.mjs";
import { loadPackage } from "./subjects.mjs";
import { passes } from "./timing.mjs";

function decoder(name, formats, decode) {
  const hash = (file) => {
    try {
      return sha256(decode(file));
    } catch {
      return undefined;
    }
  };
  return {
    name,
    formats,
    hashes: (files) => files.map(hash),
    clock: (files) => passes(files, decode),
  };
}

function tgaJs({ bytes }) {
  const tga = new Tga();
  tga.load(bytes);
  const { width, height } = tga.header;
  return tga.getImageData({
    width,
    height,
    data: new Uint8ClampedArray(width * height * 4),
  }).data;
}

function magick({ bytes, format }) {
  return ImageMagick.read(bytes, format, (image) => {
    image.autoOrient();
    return magickPixels(image);
  });
}

export default async function measure() {
  const { decode } = await loadPackage();
  const ours = ({ bytes, path }) => decode(bytes, path).data;
  const three = new TGALoader();
  return contests({
    label: "wasm `decode()`",
    ours: decoder("Texeltrace", [], ours),
    fill: { clock: (files) => passes(files, ({ pixels }) => new Uint8ClampedArray(4 * pixels).fill(255)) },
    peers: [
      decoder("pcx-js", ["PCX"], ({ bytes }) => new Pcx(bytes.buffer).decode().pixelArray),
      decoder("tga-js", ["TGA"], tgaJs),
      decoder("three's TGALoader", ["TGA"], ({ bytes }) => three.parse(bytes.buffer).data),
      decoder("magick-wasm", ["PCX", "TGA", "SGI"], magick),
      await ffmpegWasm(),
    ],
  });
}
