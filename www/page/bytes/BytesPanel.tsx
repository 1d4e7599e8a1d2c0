import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Span, Structure } from "#core";
import { ask, sizeOfPath } from "../engine";
import { bytes, type Marked, showBytes } from "../state/view";
import { counted, plain } from "../text";
import { Segments } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";
import { FieldTree, fieldAt } from "./FieldTree";
import { HexView } from "./HexView";
import { Readings } from "./Readings";
import { TextView } from "./TextView";

/** Longer text is shown only as hex, which needs no index of its lines. */
const MOST_TEXT_BYTES = 4 << 20;

/** What the hex and the text view are both given. */
export interface ContentProps {
  file: string;
  size: number;
  selection: Span;
  /** The field that holds the selection. */
  field: Span | undefined;
  unexplained: Span[];
  /** An offset to bring into view whenever this object changes. */
  reveal: { offset: number };
  /** `focus` is the end of the selection that moved. */
  onSelect(span: Span, focus?: number): void;
}

export function BytesPanel({ marked }: { marked: Marked }): JSX.Element {
  const { file } = marked;
  const size = sizeOfPath(file);
  const selection = { start: Math.min(marked.span.start, size), end: Math.min(marked.span.end, size) };
  const {
    value: structure,
    problem,
    isStale,
  } = useAnswer(async (): Promise<Structure> => JSON.parse(await ask("structureJson", file)), [file]);
  const [prefersHex, setPrefersHex] = useState(false);
  const focus = useRef<{ span?: Span; offset?: number | undefined }>({});
  const reveal = useMemo(
    () => ({
      offset: (focus.current.span === marked.span ? focus.current.offset : undefined) ?? selection.start,
    }),
    [marked],
  );
  const at = useMemo(() => (structure ? fieldAt(structure.fields, selection) : -1), [structure, marked]);
  const onSelect = (span: Span, offset?: number): void => {
    focus.current = { span, offset };
    showBytes(file, span);
  };

  const ready = isStale ? undefined : structure;
  const canBeText = ready?.isText && size <= MOST_TEXT_BYTES;
  const Content = canBeText && !prefersHex ? TextView : HexView;
  const unknown = useMemo(
    () => ready?.unexplained.reduce((sum, { start, end }) => sum + end - start, 0) ?? 0,
    [ready],
  );
  const nextUnexplained = (): void => {
    const next = ready?.unexplained.find(({ start }) => start > selection.start) ?? ready?.unexplained[0];
    if (next) onSelect(next);
  };
  return (
    <section class="bytes" aria-label="Bytes">
      <div class="titlebar">
        <h2>Bytes</h2>
        <span class="quiet grow note">
          {plain(file)}
          {ready?.isCut && "; the tree stops at its limit"}
        </span>
        {ready &&
          (unknown > 0 ? (
            <button type="button" class="link" onClick={nextUnexplained}>
              {counted(unknown, "byte")} unexplained
            </button>
          ) : (
            <span class="quiet">Every byte is explained</span>
          ))}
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
      {ready ? (
        <div class="columns" key={file}>
          <FieldTree fields={ready.fields} current={at} onSelect={onSelect} />
          <Content
            {...{ file, size, selection, reveal, onSelect }}
            field={ready.fields[at]?.span}
            unexplained={ready.unexplained}
          />
          <Readings file={file} span={selection} />
        </div>
      ) : (
        <p class="placeholder">{plain(problem ?? "Reading…")}</p>
      )}
    </section>
  );
}
