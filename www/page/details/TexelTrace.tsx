import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { ask } from "../engine";
import type { Shown } from "../state/selection";
import { hover, type Pixel, pixel } from "../state/view";
import { keyOf, plain } from "../text";
import { useAnswer } from "../widgets/hooks";
import { Facts } from "./Facts";
import { TracePeek } from "./TracePeek";

function Title({ at }: { at: Pixel | undefined }): JSX.Element {
  const isPinned = String(pixel.value) === String(at);
  return (
    <h2>
      Texel trace{" "}
      {at && (
        <span class="mono">
          {at.join(", ")}
          {isPinned && " (pinned)"}
        </span>
      )}
    </h2>
  );
}

export function TexelTrace({ view, look, revision }: Shown): JSX.Element {
  const { address } = view.row;
  const section = useRef<HTMLElement>(null);
  const subject = keyOf(address);
  const at = hover.value ?? pixel.value;
  const question = async () => at && { at, subject, steps: await ask("trace", address, look, ...at) };
  const { value: latest, problem } = useAnswer(question, [subject, look, revision, String(at)]);
  // A trace of the last pixel may stay while the next is fetched, but not one of another picture.
  const trace = at && latest?.subject === subject ? latest : undefined;
  const hint =
    view.body.type === "gauge"
      ? "Click a line to read how it got its colour."
      : "Point at a pixel to read how it came to be. Click to pin it.";
  return (
    <section ref={section} class="trace" aria-label="Texel trace">
      <Title at={problem ? at : trace?.at} />
      {trace && pixel.value && <TracePeek trace={section} result={trace.steps.at(-1)} />}
      {trace ? (
        <Facts facts={trace.steps} isSequence namesFiles />
      ) : (
        <p class="quiet">{plain(problem ?? hint)}</p>
      )}
    </section>
  );
}
