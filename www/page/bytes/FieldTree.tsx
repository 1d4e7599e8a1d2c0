import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Field, Span } from "#core";
import { range } from "../../shared/collections";
import { Virtual } from "../lists/Virtual";
import { touchable } from "../shell/screen";
import { plain } from "../text";
import { cursorAfter, hasModifier } from "../widgets/keyboard";
import { lengthOf } from "./spans";
import { ancestorsOf, isGroup, visibleFields } from "./tree";

/** A tree this small starts open. */
const FEW_FIELDS = 60;

interface Props {
  fields: Field[];
  /** The position of the field that holds the selection. */
  current: number;
  onSelect(span: Span): void;
}

export function FieldTree({ fields, current, onSelect }: Props): JSX.Element {
  const [opened, setOpened] = useState(() => new Set(fields.length <= FEW_FIELDS ? fields.keys() : []));
  // A group and its only child have the same bytes, so the row that was chosen is remembered.
  const [cursor, setCursor] = useState(-1);
  const isSameSpan = (a: number, b: number): boolean =>
    JSON.stringify(fields[a]?.span) === JSON.stringify(fields[b]?.span);
  useLayoutEffect(() => {
    if (isSameSpan(cursor, current)) return;
    setCursor(current);
    setOpened(new Set([...opened, ...ancestorsOf(fields, current)]));
  }, [current]);
  const rows = useMemo(() => visibleFields(fields, opened), [fields, opened]);
  const reveal = useMemo(() => ({ row: rows.indexOf(cursor) }), [cursor, rows.includes(cursor)]);

  const choose = (at: number): void => {
    const span = fields[at]?.span;
    if (!span) return;
    setCursor(at);
    if (lengthOf(span) > 0) onSelect(span);
  };
  const chooseAndSetOpen = (at: number, isOpen: boolean): void => {
    const next = new Set(opened);
    if (isOpen) next.add(at);
    else next.delete(at);
    setOpened(next);
    choose(at);
  };
  const closeNearestGroup = (): void => {
    const isOpenGroup = opened.has(cursor) && isGroup(fields, cursor);
    const group = isOpenGroup ? cursor : ancestorsOf(fields, cursor)[0];
    if (group !== undefined) chooseAndSetOpen(group, false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event)) return;
    const next = cursorAfter(event.key, rows.indexOf(cursor), rows.length);
    if (next !== undefined) choose(rows[next] as number);
    else if (event.key === "ArrowRight") chooseAndSetOpen(cursor, true);
    else if (event.key === "ArrowLeft") closeNearestGroup();
    else return;
    event.preventDefault();
  };

  const drawRow = (at = 0): JSX.Element => {
    const { name, value, depth, explained } = fields[at] as Field;
    const hasChildren = isGroup(fields, at);
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree keeps the focus and takes the keys
      <div
        key={at}
        id={`field-${at}`}
        role="treeitem"
        class={explained || hasChildren ? "field" : "field unexplained"}
        aria-level={depth + 1}
        aria-selected={at === cursor}
        aria-expanded={hasChildren ? opened.has(at) : undefined}
        style={{ "--depth": depth }}
        title={value}
        onClick={() => chooseAndSetOpen(at, !opened.has(at))}
      >
        <span class="tag">{hasChildren && (opened.has(at) ? "▼" : "▶")}</span>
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
      active={{ row: rows.indexOf(cursor), id: `field-${cursor}` }}
      count={rows.length}
      rowHeight={touchable(22)}
      reveal={reveal.row < 0 ? undefined : reveal}
      onKeyDown={onKeyDown}
    >
      {(first, end) => range(first, end).map((row) => drawRow(rows[row]))}
    </Virtual>
  );
}
