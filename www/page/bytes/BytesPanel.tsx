import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Span, Structure } from "#core";
import { ask } from "../engine";
import { sizeOfPath } from "../engine/journal";
import { revision } from "../state/catalog";
import { bytes, type Marked, showBytes } from "../state/view";
import { counted, plain } from "../text";
import { Segments } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";
import { FieldTree } from "./FieldTree";
import { HexView } from "./HexView";
import { Readings } from "./Readings";
import { lengthOf } from "./spans";
import { TextView } from "./TextView";
import { fieldAt } from "./tree";

/** Longer text is shown only as hex, which needs no index of its lines. */
const MOST_TEXT_BYTES = 4 << 20;

async function structureOf(file: string): Promise<Structure> {
  return JSON.parse(await ask("structureJson", file));
}

interface UnexplainedProps {
  spans: Span[];
  selection: Span;
  onSelect(span: Span): void;
}

/** How many bytes no field explains, as a button that goes to the next of them. */
function Unexplained({ spans, selection, onSelect }: UnexplainedProps): JSX.Element {
  const total = useMemo(() => spans.reduce((sum, span) => sum + lengthOf(span), 0), [spans]);
  const next = spans.find(({ start }) => start > selection.start) ?? spans[0];
  if (!next) return <span class="quiet">Every byte is explained</span>;
  return (
    <button type="button" class="link" onClick={() => onSelect(next)}>
      {counted(total, "byte")} unexplained
    </button>
  );
}

export function BytesPanel({ marked }: { marked: Marked }): JSX.Element {
  const { file } = marked;
  const size = sizeOfPath(file);
  const selection = { start: Math.min(marked.span.start, size), end: Math.min(marked.span.end, size) };
  const answer = useAnswer(() => structureOf(file), [file, revision.value]);
  const structure = answer.isStale ? undefined : answer.value;
  const fieldIndex = useMemo(
    () => (structure ? fieldAt(structure.fields, selection) : -1),
    [structure, marked],
  );

  // A selection that was made here is revealed at the end that moved, and any other at its start.
  const lastMade = useRef<{ span?: Span; focus?: number | undefined }>({});
  const reveal = useMemo(() => {
    const { span, focus } = lastMade.current;
    return { offset: span === marked.span && focus !== undefined ? focus : selection.start };
  }, [marked]);
  const onSelect = (span: Span, focus?: number): void => {
    lastMade.current = { span, focus };
    showBytes(file, span);
  };

  const [prefersHex, setPrefersHex] = useState(false);
  const isTooLongForText = size > MOST_TEXT_BYTES;
  const canBeText = structure?.isText && !isTooLongForText;
  const Content = canBeText && !prefersHex ? TextView : HexView;
  return (
    <section class="bytes" aria-label="Bytes">
      <div class="titlebar">
        <h2>Bytes</h2>
        <span class="quiet grow note">
          {plain(file)}
          {structure?.isText &&
            isTooLongForText &&
            `; text over ${MOST_TEXT_BYTES >> 20} MiB is shown as hex`}
          {structure?.isCut && "; the tree stops at its limit"}
        </span>
        {structure && <Unexplained spans={structure.unexplained} {...{ selection, onSelect }} />}
        {canBeText && (
          <Segments
            label="Form"
            options={[
              ["text", "Text"],
              ["hex", "Hex"],
            ]}
            value={prefersHex ? "hex" : "text"}
            onChange={(form) => setPrefersHex(form === "hex")}
          />
        )}
        <button
          type="button"
          class="bare"
          aria-label="Close the bytes"
          onClick={() => (bytes.value = undefined)}
        >
          ✕
        </button>
      </div>
      {structure ? (
        <div class="columns" key={file}>
          <FieldTree fields={structure.fields} current={fieldIndex} onSelect={onSelect} />
          <Content
            {...{ file, size, selection, reveal, onSelect }}
            field={structure.fields[fieldIndex]?.span}
            unexplained={structure.unexplained}
          />
          <Readings file={file} span={selection} />
        </div>
      ) : (
        <p class="placeholder">{plain(answer.problem ?? "Reading…")}</p>
      )}
    </section>
  );
}
