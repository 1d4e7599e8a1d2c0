// The core's decode() beside Pillow, ffmpeg and other crates, each on one core and into newly allocated RGBA.

import { contests } from "./decoders.mjs";
import { crates, pythonPeers } from "./subjects.mjs";
import { execute } from "./timing.mjs";

function decoder(program, name, formats = []) {
  const ask = (task, files) => execute([...program, task, name, ...files.map((file) => file.path)]).stdout;
  return {
    name,
    formats,
    hashes: (files) => ask("hash", files).split("\n"),
    clock: (files) => () => Number(ask("time", files)),
  };
}

export default async function measure() {
  const rust = crates();
  const python = pythonPeers();
  return contests({
    label: "Native decode",
    ours: decoder(rust, "texeltrace"),
    fill: decoder(rust, "fill"),
    peers: [
      decoder(python, "Pillow", ["PCX", "TGA", "SGI"]),
      decoder(python, "ffmpeg", ["PCX", "TGA", "SGI", "ILBM"]),
      decoder(rust, "pcx", ["PCX"]),
      decoder(rust, "image", ["TGA"]),
      decoder(rust, "image-extras", ["PCX", "SGI"]),
      decoder(rust, "zenbitmaps", ["TGA"]),
    ],
  });
}
