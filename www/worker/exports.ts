/** Pictures, models and reports that leave the page. Their pixels come from decoded bytes, never from a canvas. */

import type { Address, ExportFormat, Look } from "#core";
import { messageOf } from "../shared/errors";
import type { WorkerApi } from "../shared/protocol";
import { session } from "./catalog";
import { needCodecs } from "./modules";
import { host } from "./store";

const PROGRESS_MS = 50;
const MEDIA_TYPES: Record<ExportFormat, string> = { png: "image/png", glb: "model/gltf-binary" };

interface Encoded {
  bytes: Uint8Array<ArrayBuffer>;
  notes: string[];
}

function encode(format: ExportFormat, address: Address, look: Look): Encoded {
  if (format === "glb") return session().glb(address, look);
  const bytes = host.encodePng(session().picture(address, look));
  return { bytes, notes: session().exportNotes(address, look) };
}

export const exportOne: WorkerApi["exportOne"] = async (format, address, look) => {
  await needCodecs();
  const { bytes, notes } = encode(format, address, look);
  return { file: new Blob([bytes], { type: MEDIA_TYPES[format] }), notes };
};

export const exportAll: WorkerApi["exportAll"] = async (format, look, onProgress) => {
  const { ZipPacker } = await needCodecs();
  const packer = new ZipPacker();
  const items = session().exports(format);
  const notes = new Set<string>();
  const skipped: string[] = [];
  let lastProgress = 0;
  for (const [done, { address, path }] of items.entries()) {
    if (performance.now() - lastProgress > PROGRESS_MS) {
      // Waiting also lets the page's other questions in.
      await onProgress(done, items.length);
      lastProgress = performance.now();
    }
    try {
      const encoded = encode(format, address, look);
      packer.add(path, encoded.bytes);
      for (const note of encoded.notes) notes.add(note);
    } catch (thrown) {
      if (thrown instanceof WebAssembly.RuntimeError) throw thrown;
      skipped.push(messageOf(thrown));
    }
  }
  const file = new Blob([packer.finish()], { type: "application/zip" });
  return { file, notes: [...notes], skipped, count: items.length - skipped.length };
};

export const exportReport: WorkerApi["exportReport"] = async () => {
  await needCodecs();
  return new Blob([session().reportHtml()], { type: "text/html" });
};
