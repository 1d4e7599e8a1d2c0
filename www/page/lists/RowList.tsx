import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Address, Query, Row } from "#core";
import { range } from "../../shared/collections";
import { ask } from "../engine";
import { grouped, kindOf, plain } from "../text";
import { cursorAfter, hasModifier } from "../widgets/keyboard";
import { RowMark } from "../widgets/marks";
import { isModelKind, Thumbnail } from "../widgets/Thumbnail";
import type { Rows } from "./rows";
import { Virtual } from "./Virtual";

interface Props {
  label: string;
  query: Query;
  rows: Rows;
  /** One line a row, with folders, instead of two. */
  isTree?: boolean;
  /** It marks its own row, and its file's. */
  current?: Address | undefined;
  /** `isBrowsing` is set when the arrow keys merely passed onto the row. */
  onChoose(row: Row, isBrowsing: boolean): void;
  onRemove?(row: Row): void;
}

function tagOf(row: Row): string {
  if (row.folder) return row.folder.isOpen ? "▼" : "▶";
  if (row.address.part) return kindOf(row);
  return row.format === "unknown" ? "?" : row.format;
}

async function fetchRow(query: Query, index: number): Promise<Row | undefined> {
  const { rows } = await ask("list", query, index, 1);
  return rows[0];
}

function choosesRow(key: string, { folder }: Row): boolean {
  if (key === "Enter" || key === " ") return true;
  return folder !== undefined && key === (folder.isOpen ? "ArrowLeft" : "ArrowRight");
}

export function RowList({
  label,
  query,
  rows,
  isTree = false,
  current,
  onChoose,
  onRemove,
}: Props): JSX.Element {
  const id = useId();
  const [cursor, setCursor] = useState({ row: -1 });
  useEffect(() => setCursor({ row: -1 }), [JSON.stringify({ ...query, toggled: undefined })]);

  const onKeyDown = async (event: KeyboardEvent): Promise<void> => {
    if (hasModifier(event)) return;
    const row = rows.at(cursor.row);
    const next = cursorAfter(event.key, cursor.row, rows.total);
    if (next !== undefined) {
      event.preventDefault();
      setCursor({ row: next });
      const reached = rows.at(next) ?? (await fetchRow(query, next));
      if (reached && !reached.folder) onChoose(reached, true);
    } else if (row && choosesRow(event.key, row)) {
      event.preventDefault();
      onChoose(row, false);
    } else if (row && event.key === "Delete") {
      onRemove?.(row);
    }
  };

  const isCurrent = ({ path, part }: Address): boolean =>
    path === current?.path && (!part || part === current.part);

  const drawRow = (index: number): JSX.Element => {
    const row = rows.at(index);
    if (!row) return <div key={index} class="entry" />;
    const onClick = (): void => {
      setCursor({ row: index });
      onChoose(row, false);
    };
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree keeps the focus and takes the keys
      <div
        key={index}
        id={`${id}-${index}`}
        role="treeitem"
        class={index === cursor.row ? "entry cursor" : "entry"}
        aria-level={row.depth + 1}
        aria-expanded={row.folder?.isOpen}
        aria-selected={!row.folder && isCurrent(row.address)}
        style={{ "--depth": row.depth }}
        title={row.note || undefined}
        onClick={onClick}
      >
        <span class="tag">{tagOf(row)} </span>
        <span class="name">{plain(row.name)}</span>
        {row.folder ? <span class="quiet count">{grouped(row.folder.files)}</span> : <RowMark row={row} />}
        {isModelKind(row.kind) && (
          <Thumbnail
            key={row.address.path}
            isModel
            address={row.address}
            side={isTree ? 22 : 36}
            fallback=""
          />
        )}
        {!isTree && <span class="note quiet">{plain(row.note)}</span>}
      </div>
    );
  };

  if (rows.total === 0) return <p class="quiet pad">{rows.isStale ? "" : "Nothing matches."}</p>;
  return (
    <Virtual
      class={isTree ? "entries tree" : "entries"}
      role="tree"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={document.getElementById(`${id}-${cursor.row}`)?.id}
      count={rows.total}
      rowHeight={isTree ? 26 : 42}
      reveal={cursor}
      onKeyDown={onKeyDown}
    >
      {(first, end) => {
        rows.want(first, end);
        return range(first, end).map(drawRow);
      }}
    </Virtual>
  );
}
