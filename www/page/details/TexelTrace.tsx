import type { JSX } from "preact";
import { ask } from "../engine";
import type { Shown } from "../state/selection";
import { hover, pixel } from "../state/view";
import { keyOf } from "../text";
import { useAnswer } from "../widgets/hooks";
import { Facts } from "./Facts";

export function TexelTrace({ view, look, revision }: Shown): JSX.Element {
  const { address } = view.row;
  const at = hover.value ?? pixel.value;
  const question = async () =>
    at && { at, of: keyOf(address), steps: await ask("trace", address, look, ...at) };
  const { value: latest } = useAnswer(question, [keyOf(address), look, revision, String(at)]);
  // A trace of the last pixel may stay while the next is fetched, but not one of another picture.
  const trace = at && latest?.of === keyOf(address) ? latest : undefined;
  const isPinned = String(pixel.value) === String(trace?.at);
  return (
    <section class="trace" aria-label="Texel trace">
      <h2>
        Texel trace{" "}
        {trace && (
          <span class="mono">
            {trace.at.join(", ")}
            {isPinned && " (pinned)"}
          </span>
        )}
      </h2>
      {trace ? (
        <Facts facts={trace.steps} isSequence />
      ) : (
        <p class="quiet">Point at a pixel to read how it came to be. Click to pin it.</p>
      )}
    </section>
  );
}
