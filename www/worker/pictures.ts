/** Pictures that leave the page. Their pixels come from decoded bytes, never from a canvas. */

import type { Address, Look } from "#core";
import { messageOf } from "../shared/errors";
import type { WorkerApi } from "../shared/protocol";
import { session } from "./catalog";
import { needCodecs } from "./modules";
import { showLife } from "./news";

const PROGRESS_MS = 50;

export async function png(address: Address, look: Look): Promise<Blob> {
  const { encodePng } = await needCodecs();
  const pixels = session().picture(address, look);
  return new Blob([encodePng(pixels)], { type: "image/png" });
}

export const pngZip: WorkerApi["pngZip"] = async (proceed) => {
  const { encodePng, ZipPacker } = await needCodecs();
  const packer = new ZipPacker();
  const pictures = session().exports();
  const skipped: string[] = [];
  let lastProgress = 0;
  for (const [done, { address, path }] of pictures.entries()) {
    showLife();
    if (performance.now() - lastProgress > PROGRESS_MS) {
      const isWanted = await proceed(done, pictures.length);
      if (!isWanted) {
        packer.free();
        return undefined;
      }
      lastProgress = performance.now();
    }
    try {
      packer.add(path, encodePng(session().picture(address, {})));
    } catch (thrown) {
      if (thrown instanceof WebAssembly.RuntimeError) throw thrown;
      skipped.push(messageOf(thrown));
    }
  }
  return { zip: new Blob([packer.finish()], { type: "application/zip" }), skipped };
};
