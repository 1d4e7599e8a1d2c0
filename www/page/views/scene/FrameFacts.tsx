import type { JSX } from "preact";
import type { Fact } from "#core";
import { Facts } from "../../details/Facts";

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
