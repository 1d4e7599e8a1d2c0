import type { ComponentChildren, JSX } from "preact";
import type { Fact } from "#core";
import { fileName } from "../../shared/paths";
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

/** How a value follows from the one before, and which file holds its bytes. */
function Remark({ note, file }: { note: string | undefined; file: string | undefined }): JSX.Element | null {
  if (!note && !file) return null;
  return (
    <dd class="remark">
      {note && <span>{plain(note)} </span>}
      {file && (
        <span class="source" title={plain(file)}>
          {plain(fileName(file))}
        </span>
      )}
    </dd>
  );
}

/** For each fact, its file, if the last one with bytes had another. */
function newFilesOf(facts: Fact[]): (string | undefined)[] {
  let last: string | undefined;
  return facts.map(({ span, file }) => {
    if (!span || file === last) return undefined;
    last = file;
    return file;
  });
}

interface Props {
  facts: Fact[];
  /** Whether each leads to the next, as the steps of a trace do. */
  isSequence?: boolean;
  /** Whether their bytes may lie in several files, so that each run of them must name its own. */
  namesFiles?: boolean;
}

export function Facts({ facts, isSequence, namesFiles }: Props): JSX.Element {
  const files = namesFiles ? newFilesOf(facts) : [];
  return (
    <dl class={isSequence ? "facts steps" : "facts"}>
      {facts.map((fact, at) => (
        <div key={at}>
          <dt>{plain(fact.label)}</dt>
          <dd class="value">
            <FactValue fact={fact} />
          </dd>
          <Remark note={fact.note} file={files[at]} />
        </div>
      ))}
    </dl>
  );
}
