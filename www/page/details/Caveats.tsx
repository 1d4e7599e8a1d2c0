import type { JSX } from "preact";
import type { Caveat, Chunk } from "#core";
import { folding } from "../state/switches";
import { showBytes } from "../state/view";
import { FEW_NAMES, grouped, plain, spaced } from "../text";

function ChunkLink({ chunk: { id, span, bytes }, file }: { chunk: Chunk; file: string }): JSX.Element {
  return (
    <button
      type="button"
      class="link"
      title={bytes}
      aria-label={`Show the bytes of ${id}`}
      onClick={() => showBytes(file, span)}
    >
      {plain(id)}
    </button>
  );
}

/** The chunks that a sentence does not name. Every layer of a surface may repeat the same, so many are folded. */
function Others({ chunks, file }: { chunks: Chunk[]; file: string }): JSX.Element {
  const links = chunks.flatMap((chunk) => [" ", <ChunkLink key={chunk.span.start} {...{ chunk, file }} />]);
  if (chunks.length <= FEW_NAMES) return <>{links}</>;
  return (
    <details {...folding(`chunks ${chunks[0]?.span.start}`)}>
      <summary>{grouped(chunks.length)} more</summary>
      {links}
    </details>
  );
}

/** Each chunk's ID leads to its bytes: where the text first names it, or else after the text. */
function Sentence({ caveat: { text, chunks = [] }, file }: { caveat: Caveat; file: string }): JSX.Element {
  const unnamed = [...chunks];
  const words = text.split(/(\w+)/).map((word, at) => {
    const position = unnamed.findIndex(({ id }) => id === word);
    const [chunk] = position < 0 ? [] : unnamed.splice(position, 1);
    return chunk ? <ChunkLink key={at} {...{ chunk, file }} /> : plain(word);
  });
  return (
    <>
      {words}
      <Others chunks={unnamed} file={file} />
    </>
  );
}

/** What is not applied, or is only approximate. The chunks that they name are in `file`. */
export function Caveats({ caveats, file }: { caveats: Caveat[]; file: string }): JSX.Element {
  return (
    <>
      {caveats.map((caveat) => (
        <div key={caveat.text} class={`caveat ${caveat.fidelity}`}>
          <strong>{spaced(caveat.fidelity)}</strong> <Sentence {...{ caveat, file }} />
        </div>
      ))}
    </>
  );
}
