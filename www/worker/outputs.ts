/** What leaves the page: PNGs, zips and bundles. Pixels come from decoded bytes, never from a canvas. */

import { type Address, type Look, limits, packBundle, unpackBundle } from "#core";
import { type Bundle, sizeOf, type WorkerApi } from "../shared/protocol";
import { deflate, inflate, messageOf, overLimit } from "../shared/streams";
import { session } from "./catalog";
import { needCodecs } from "./modules";
import { bytesOf, sources } from "./store";

export async function png(address: Address, look: Look): Promise<Blob> {
  const { encodePng } = await needCodecs();
  return new Blob([encodePng(session().picture(address, look))], { type: "image/png" });
}

export const pngZip: WorkerApi["pngZip"] = async (proceed) => {
  const { encodePng, ZipPacker } = await needCodecs();
  const [packer, pictures, skipped] = [new ZipPacker(), session().exports(), [] as string[]];
  let lastReport = 0;
  for (const [done, { address, path }] of pictures.entries()) {
    if (performance.now() - lastReport > 50) {
      if (!(await proceed(done, pictures.length))) return void packer.free();
      lastReport = performance.now();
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

export async function pack(view: string, paths: string[]): Promise<Blob> {
  // What could not be opened again must not be written.
  const weigh = (path: string): number => {
    const source = sources.get(path);
    return 8 + 3 * path.length + (source ? sizeOf(source) : 0);
  };
  if (paths.reduce((size, path) => size + weigh(path), 5 + 3 * view.length) > limits().bundleBytes)
    throw overLimit(limits().bundleBytes);
  return deflate(new Blob([packBundle(view, paths, paths.map(bytesOf))]));
}

export async function unpack(deflated: Blob): Promise<Bundle> {
  const packed = await inflate(deflated, limits().bundleBytes).catch((thrown: unknown) => {
    throw thrown instanceof RangeError ? thrown : new Error("Its content is damaged.");
  });
  const [view, files] = unpackBundle(new Uint8Array(await packed.arrayBuffer()));
  return { view, sources: files.map(([path, bytes]) => ({ path, blob: new Blob([bytes]) })) };
}

export async function fingerprint(path: string): Promise<string> {
  if (!crypto.subtle)
    throw new Error("Browsers compute hashes only on HTTPS pages, on localhost and from disk.");
  const digest = new Uint8Array(
    await crypto.subtle.digest("SHA-256", bytesOf(path) as Uint8Array<ArrayBuffer>),
    0,
    8,
  );
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
