// ffmpeg in wasm, the peer for ILBM. It is a command and no library, so it decodes a file many times in one run.

import { readFileSync } from "node:fs";
import instantiate from "@ffmpeg/core";
import { sha256 } from "./images.mjs";
import { seconds } from "./timing.mjs";

const REPEATS = 200;

export async function ffmpegWasm() {
  // It is built for a worker, and looks for its own address.
  globalThis.self ??= { location: { href: "" } };
  const wasmBinary = readFileSync(new URL(import.meta.resolve("@ffmpeg/core/wasm")));
  const ffmpeg = await instantiate({ wasmBinary });

  /**
   * The seconds of a run that decodes each file once, and then `repeats` times more. Every run leaks some of the
   * module's stack, which lasts for about a hundred, so one run takes all the files.
   */
  function run(files, repeats, muxer) {
    const inputs = [];
    const outputs = [];
    for (const [at, { bytes }] of files.entries()) {
      ffmpeg.FS.writeFile(`in${at}`, bytes);
      inputs.push("-stream_loop", String(repeats), "-i", `in${at}`);
      outputs.push("-map", String(at), "-pix_fmt", "rgba", "-f", muxer, `out${at}`);
    }
    const taken = seconds(() => ffmpeg.exec("-v", "quiet", "-vsync", "passthrough", ...inputs, ...outputs));
    if (ffmpeg.ret !== 0) throw new Error("ffmpeg failed.");
    ffmpeg.reset();
    return taken;
  }

  function hashes(files) {
    run(files, 0, "rawvideo");
    return files.map((_, at) => sha256(ffmpeg.FS.readFile(`out${at}`)));
  }

  /** A run's start is taken off, and its pixels are never copied out. */
  const clock = (files) => () => {
    const start = Math.min(run(files, 0, "null"), run(files, 0, "null"));
    return (run(files, REPEATS, "null") - start) / REPEATS;
  };

  return { name: "ffmpeg.wasm", formats: ["ILBM"], hashes, clock };
}
