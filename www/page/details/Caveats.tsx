import type { JSX } from "preact";
import type { Caveat } from "#core";
import { showBytes } from "../state/view";
import { plain, spaced } from "../text";

/** What is not applied, or is only approximate. The chunks that they name are in `file`. */
export function Caveats({ caveats, file }: { caveats: Caveat[]; file: string }): JSX.Element {
  return (
    <>
      {caveats.map(({ fidelity, text, chunks = [] }) => (
        <p key={text} class={`caveat ${fidelity}`}>
          <strong>{spaced(fidelity)}</strong> {plain(text)}
          {chunks.map(({ id, span, bytes }) => (
            <button
              type="button"
              class="bare to-bytes"
              key={span.start}
              title={bytes}
              aria-label={`Show the bytes of ${id}`}
              onClick={() => showBytes(file, span)}
            >
              {chunks.length > 1 ? plain(id) : "0x"}
            </button>
          ))}
        </p>
      ))}
    </>
  );
}
