// The core's decode() beside Pillow and other crates, each on one core and into newly allocated RGBA.

import { contests } from "./decoders.mjs";
import { crates, pillow } from "./subjects.mjs";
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
  return contests({
    label: "Native decode",
    least: 2,
    ours: decoder(rust, "texeltrace"),
    copy: decoder(rust, "copy"),
    peers: [
      decoder(pillow(), "Pillow", ["PCX", "TGA", "SGI"]),
      decoder(rust, "pcx", ["PCX"]),
      decoder(rust, "image", ["TGA"]),
      decoder(rust, "image-extras", ["PCX", "SGI"]),
      decoder(rust, "zenbitmaps", ["TGA"]),
    ],
  });
}
