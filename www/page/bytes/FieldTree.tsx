import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Field, Span } from "#core";
import { range, stepped, Virtual } from "../lists/Virtual";
import { plain } from "../text";

/** A tree this small starts open. */
const FEW_FIELDS = 60;

/** The position of the smallest field that holds all of a span, or -1. Of equals, the deepest. */
export function fieldAt(fields: Field[], { start, end }: Span): number {
  let [best, least] = [-1, Number.POSITIVE_INFINITY];
  for (const [at, { span }] of fields.entries()) {
    if (span.start <= start && Math.max(end, start + 1) <= span.end && span.end - span.start <= least)
      [best, least] = [at, span.end - span.start];
  }
  return best;
}

function ancestors(fields: Field[], at: number): number[] {
  const found: number[] = [];
  for (let row = at, depth = fields[at]?.depth ?? 0; depth > 0 && row >= 0; row--) {
    if (fields[row]?.depth !== depth - 1) continue;
    found.push(row);
    depth--;
  }
  return found;
}

function visibleRows(fields: Field[], opened: Set<number>): number[] {
  const rows: number[] = [];
  let shownDepth = 0;
  for (const [at, { depth }] of fields.entries()) {
    if (depth > shownDepth) continue;
    rows.push(at);
    shownDepth = opened.has(at) ? depth + 1 : depth;
  }
  return rows;
}

export function FieldTree({
  fields,
  current,
  onSelect,
}: {
  fields: Field[];
  current: number;
  onSelect(span: Span): void;
}): JSX.Element {
  const [opened, setOpened] = useState(() => new Set(fields.length <= FEW_FIELDS ? fields.keys() : []));
  // A group and its only child have the same bytes, so the row that was chosen is remembered.
  const [cursor, setCursor] = useState(-1);
  const isSameSpan = (a: number, b: number): boolean =>
    JSON.stringify(fields[a]?.span) === JSON.stringify(fields[b]?.span);
  useLayoutEffect(() => {
    if (isSameSpan(cursor, current)) return;
    setCursor(current);
    setOpened(new Set([...opened, ...ancestors(fields, current)]));
  }, [current]);
  const rows = useMemo(() => visibleRows(fields, opened), [fields, opened]);
  const reveal = useMemo(() => ({ row: rows.indexOf(cursor) }), [cursor, rows.includes(cursor)]);

  const isGroup = (at: number): boolean => (fields[at + 1]?.depth ?? 0) > (fields[at]?.depth ?? 0);
  const choose = (at: number | undefined, isOpen?: boolean): void => {
    const field = fields[at ?? -1];
    if (at === undefined || !field) return;
    if (isOpen !== undefined)
      setOpened(new Set(isOpen ? [...opened, at] : [...opened].filter((other) => other !== at)));
    setCursor(at);
    if (field.span.end > field.span.start) onSelect(field.span);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = stepped(event.key, rows.indexOf(cursor), rows.length);
    if (event.altKey) return;
    if (next !== undefined) choose(rows[next]);
    else if (event.key === "ArrowRight") choose(cursor, true);
    else if (event.key === "ArrowLeft")
      choose(opened.has(cursor) && isGroup(cursor) ? cursor : ancestors(fields, cursor)[0], false);
    else return;
    event.preventDefault();
  };

  const drawRow = (at = 0): JSX.Element => {
    const { name, value, depth, explained } = fields[at] as Field;
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree keeps the focus and takes the keys
      <div
        key={at}
        id={`field-${at}`}
        role="treeitem"
        class={explained || isGroup(at) ? "field" : "field unexplained"}
        aria-level={depth + 1}
        aria-selected={at === cursor}
        aria-expanded={isGroup(at) ? opened.has(at) : undefined}
        style={{ "--depth": depth }}
        title={value}
        onClick={() => choose(at, !opened.has(at))}
      >
        <span class="tag">{isGroup(at) && (opened.has(at) ? "▼" : "▶")}</span>
        <span>{plain(name)}</span>
        <span class="name quiet">{plain(value)}</span>
      </div>
    );
  };
  if (rows.length === 0) return <p class="quiet pad">No field of this file is read.</p>;
  return (
    <Virtual
      role="tree"
      aria-label="Fields"
      tabIndex={0}
      aria-activedescendant={document.getElementById(`field-${cursor}`)?.id}
      count={rows.length}
      rowHeight={22}
      reveal={reveal.row < 0 ? undefined : reveal}
      onKeyDown={onKeyDown}
    >
      {(first, end) => range(first, end).map((row) => drawRow(rows[row]))}
    </Virtual>
  );
}
