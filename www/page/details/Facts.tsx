import type { JSX } from "preact";
import type { Fact } from "#core";
import { plain } from "../text";
import { BytesButton, Chip } from "../widgets/controls";

/** A value with its colour, its marked digits and the way to its bytes. */
export function FactValue({
  fact,
  file = fact.file,
}: {
  fact: Fact;
  file?: string | undefined;
}): JSX.Element {
  const { label, value, colour, marked, span } = fact;
  return (
    <>
      {colour && <Chip colour={colour} />}
      <span class="grow">
        {marked
          ? [...value].map((digit, at) => (marked.includes(at) ? <mark key={at}>{digit}</mark> : digit))
          : plain(value)}
      </span>
      {span && file && <BytesButton {...{ file, span }} of={label} />}
    </>
  );
}

export function Facts({
  facts,
  file,
  isSequence,
}: {
  facts: Fact[];
  file?: string;
  isSequence?: boolean;
}): JSX.Element {
  return (
    <dl class={isSequence ? "facts steps" : "facts"}>
      {facts.map((fact, at) => (
        <div key={at}>
          <dt>{plain(fact.label)}</dt>
          <dd class="value">
            <FactValue fact={fact} file={fact.file ?? file} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
