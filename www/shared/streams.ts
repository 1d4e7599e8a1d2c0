/** Collects a stream, and gives up with a RangeError once it passes `limit` bytes. */
export async function collect(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number): Promise<Blob> {
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; ; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks);
    size += value.length;
    if (size > limit) {
      await reader.cancel();
      throw overLimit(limit);
    }
    chunks.push(value);
  }
}

export const overLimit = (limit: number): RangeError =>
  new RangeError(`It holds more than ${limit / 2 ** 20} MiB, which is the limit.`);

export const inflate = (blob: Blob, limit = Number.POSITIVE_INFINITY): Promise<Blob> =>
  collect(blob.stream().pipeThrough(new DecompressionStream("deflate")), limit);

export const deflate = (blob: Blob): Promise<Blob> =>
  new Response(blob.stream().pipeThrough(new CompressionStream("deflate"))).blob();

export const messageOf = (thrown: unknown): string =>
  thrown instanceof Error ? thrown.message : String(thrown);
