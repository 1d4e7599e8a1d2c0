import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Span, Structure } from "#core";
import { ask } from "../engine";
import { sizeOfPath } from "../engine/journal";
import { isNarrow } from "../shell/screen";
import { revision } from "../state/catalog";
import { useSwitch } from "../state/switches";
import { bytes, type Marked, showBytes } from "../state/view";
import { counted, plain } from "../text";
import { CloseButton, type Option, Segments } from "../widgets/controls";
import { useAnswer, useSize } from "../widgets/hooks";
import { useCaret } from "./caret";
import { FieldTree } from "./FieldTree";
import { HexView } from "./HexView";
import { Readings } from "./Readings";
import { allowed, Splitter } from "./Splitter";
import { lengthOf } from "./spans";
import { TextView } from "./TextView";
import { fieldAt, holdsGroups, withoutFraming } from "./tree";

/** Longer text is shown only as hex, which needs no index of its lines. */
const MOST_TEXT_BYTES = 4 << 20;
/** The least width in which sixteen bytes a line leave room for the fields and the values. */
const ROOMY_WIDTH = 1240;

const FORMS: Option[] = [
  ["text", "Text"],
  ["hex", "Hex"],
];
const TABS: Option[] = [
  ["fields", "Fields"],
  ["values", "Values"],
];

async function structureOf(file: string): Promise<Structure> {
  return JSON.parse(await ask("structureJson", file));
}

interface UnexplainedProps {
  file: string;
  spans: Span[];
  selection: Span;
}

/** How many bytes no field explains, as a button that goes to the next of them. */
function Unexplained({ file, spans, selection }: UnexplainedProps): JSX.Element {
  const total = useMemo(() => spans.reduce((sum, span) => sum + lengthOf(span), 0), [spans]);
  const next = spans.find(({ start }) => start > selection.start) ?? spans[0];
  if (!next) return <span class="quiet wide-only">Every byte is explained</span>;
  return (
    <button type="button" class="link" onClick={() => showBytes(file, next)}>
      {counted(total, "byte")} unexplained
    </button>
  );
}

function remarkOn({ isText, isCut }: Structure, size: number): string {
  const asHex =
    isText && size > MOST_TEXT_BYTES ? `; text over ${MOST_TEXT_BYTES >> 20} MiB is shown as hex` : "";
  return isCut ? `${asHex}; the tree stops at its limit` : asHex;
}

interface ColumnsProps {
  marked: Marked;
  selection: Span;
  structure: Structure;
  asText: boolean;
}

/** The fields, the bytes and their values. A narrow screen has room for the bytes and one of the others. */
function Columns({ marked, selection, structure, asText }: ColumnsProps): JSX.Element {
  const { file } = marked;
  const { fields, unexplained, isBigEndian } = structure;
  const element = useRef<HTMLDivElement>(null);
  const across = useSize(element).width < ROOMY_WIDTH ? 8 : 16;
  const [tab, setTab] = useSwitch("bytesTab", "fields");
  const caret = useCaret(marked, selection);
  const current = useMemo(() => fieldAt(fields, selection), [fields, marked]);
  const body = useMemo(() => withoutFraming(fields, current, selection), [fields, marked]);
  const hasHeaders = useMemo(() => body.start > selection.start && holdsGroups(fields, current), [body]);
  const Content = asText ? TextView : HexView;
  return (
    <div ref={element} class="columns" style={{ "--across": across }}>
      {isNarrow.value && <Segments label="Beside the bytes" options={TABS} value={tab} onChange={setTab} />}
      {(!isNarrow.value || tab !== "values") && (
        <FieldTree fields={fields} current={current} onSelect={(span) => showBytes(file, span)} />
      )}
      <Content
        {...{ file, selection, unexplained, caret, across }}
        size={sizeOfPath(file)}
        field={fields[current]?.span}
      />
      {(!isNarrow.value || tab === "values") && (
        <Readings {...{ file, selection, body, hasHeaders, isBigEndian }} />
      )}
    </div>
  );
}

export function BytesPanel({ marked }: { marked: Marked }): JSX.Element {
  const { file, span } = marked;
  const size = sizeOfPath(file);
  const end = Math.min(span.end, size);
  const selection = { start: Math.min(span.start, end), end };
  const answer = useAnswer(() => structureOf(file), [file, revision.value]);
  const structure = answer.isStale ? undefined : answer.value;
  const [wantedHeight, setHeight] = useSwitch("bytesHeight", isNarrow.value ? 55 : 42);
  const height = allowed(wantedHeight);
  const [form, setForm] = useSwitch("bytesForm", "text");
  const canBeText = structure?.isText === true && size <= MOST_TEXT_BYTES;
  return (
    <section class="bytes" aria-label="Bytes" style={{ height: `${height}dvh` }}>
      <Splitter height={height} onChange={setHeight} />
      <div class="titlebar">
        <h2>Bytes</h2>
        <span class="quiet grow note">
          {plain(file)}
          {structure && remarkOn(structure, size)}
        </span>
        {structure && <Unexplained file={file} spans={structure.unexplained} selection={selection} />}
        {canBeText && <Segments label="Form" options={FORMS} value={form} onChange={setForm} />}
        <CloseButton label="Close the bytes" onClick={() => (bytes.value = undefined)} />
      </div>
      {structure ? (
        <Columns key={file} {...{ marked, selection, structure }} asText={canBeText && form === "text"} />
      ) : (
        <p class="placeholder">{plain(answer.problem ?? "Reading…")}</p>
      )}
    </section>
  );
}
