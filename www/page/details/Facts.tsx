import type { ComponentChildren, JSX } from "preact";
import type { Fact } from "#core";
import { plain } from "../text";
import { BytesButton, Chip } from "../widgets/controls";

function withMarks(value: string, marked: number[]): ComponentChildren {
  return [...value].map((digit, at) => (marked.includes(at) ? <mark key={at}>{digit}</mark> : digit));
}

/** A value with its colour, its marked digits and the way to its bytes. */
export function FactValue({ fact }: { fact: Fact }): JSX.Element {
  const { label, value, colour, marked, span, file } = fact;
  return (
    <>
      {colour && <Chip colour={colour} />}
      <span class="grow">{marked ? withMarks(value, marked) : plain(value)} </span>
      {span && file && <BytesButton {...{ file, span }} of={label} />}
    </>
  );
}

interface Props {
  facts: Fact[];
  /** Whether each leads to the next, as the steps of a trace do. */
  isSequence?: boolean;
}

export function Facts({ facts, isSequence }: Props): JSX.Element {
  return (
    <dl class={isSequence ? "facts steps" : "facts"}>
      {facts.map((fact, at) => (
        <div key={at}>
          <dt>{plain(fact.label)}</dt>
          <dd class="value">
            <FactValue fact={fact} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
