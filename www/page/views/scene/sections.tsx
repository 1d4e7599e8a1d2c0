/** The sections of the details that only a scene has, beside its items. */

import type { JSX } from "preact";
import type { Fact } from "#core";
import { Facts } from "../../details/Facts";
import { plain } from "../../text";

/** Those of a scene or of its selected item. While it plays, they stay at the frame that it started from. */
export function FrameFacts({ facts, frame }: { facts: Fact[]; frame: number }): JSX.Element {
  const title = `At frame ${frame}`;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <Facts facts={facts} />
    </section>
  );
}

/** Each of its objects may add a sentence, so they would not fit over the picture as an object's do. */
export function SceneNotes({ note }: { note: string }): JSX.Element {
  return (
    <section aria-label="Notes on the picture">
      <h2>Notes on the picture</h2>
      <p class="finding">{plain(note)}</p>
    </section>
  );
}
