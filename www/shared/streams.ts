import { overLimit } from "./errors";

/** Collects a stream, and gives up with a RangeError once it passes `limit` bytes. */
export async function collect(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number): Promise<Blob> {
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  while (size <= limit) {
    const { value: chunk } = await reader.read();
    if (!chunk) return new Blob(chunks);
    chunks.push(chunk);
    size += chunk.length;
  }
  await reader.cancel();
  throw overLimit(limit);
}

export function inflate(blob: Blob, limit = Number.POSITIVE_INFINITY): Promise<Blob> {
  const inflated = blob.stream().pipeThrough(new DecompressionStream("deflate"));
  return collect(inflated, limit);
}

export function deflate(blob: Blob): Promise<Blob> {
  const deflated = blob.stream().pipeThrough(new CompressionStream("deflate"));
  return new Response(deflated).blob();
}
