import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Address, Query, Row } from "#core";
import { range } from "../../shared/collections";
import { touchable } from "../shell/screen";
import { grouped, keyOf, kindOf, plain } from "../text";
import { cursorAfter, hasModifier } from "../widgets/keyboard";
import { RowMark } from "../widgets/marks";
import { isModelKind, Thumbnail } from "../widgets/Thumbnail";
import { type Rows, useRowsInTurn } from "./rows";
import { Virtual } from "./Virtual";

export interface Cursor {
  row: number | undefined;
  moveTo(row: number): void;
}

interface Props {
  label: string;
  query: Query;
  rows: Rows;
  /** One line a row, with folders, instead of two. */
  isTree?: boolean;
  /** Whether every row has a thumbnail, and not only those of models. */
  hasPictures?: boolean;
  whenEmpty?: string | undefined;
  /** It marks its own row, and its file's. */
  current?: Address | undefined;
  /** The row that the keys act on, for a list that does not keep that itself. */
  cursor?: Cursor;
  /** `isBrowsing` is set when the arrow keys merely passed onto the row. */
  onChoose(row: Row, isBrowsing: boolean): void;
  onRemove?(row: Row): void;
}

function tagOf(row: Row): string {
  if (row.folder) return row.folder.isOpen ? "▼" : "▶";
  if (row.address.part) return kindOf(row);
  return row.format === "unknown" ? "?" : row.format;
}

/** Among marked rows, the user's own note says most. */
function noteOf({ note, remark }: Row, { mark }: Query): string {
  if (!mark || !remark?.note) return note;
  const own = `“${remark.note.replace(/\s+/g, " ")}”`;
  return `${own} ${note}`;
}

/** A cursor that lasts as long as its query. */
function useOwnCursor(query: Query): Cursor {
  const [last, setLast] = useState({ row: 0, question: "" });
  const question = JSON.stringify(query);
  return {
    row: last.question === question ? last.row : undefined,
    moveTo: (row) => setLast({ row, question }),
  };
}

const ROW_KEYS = ["Enter", " ", "ArrowLeft", "ArrowRight", "Delete"];

function choosesRow(key: string, { folder }: Row): boolean {
  if (key === "Enter" || key === " ") return true;
  return folder !== undefined && key === (folder.isOpen ? "ArrowLeft" : "ArrowRight");
}

export function RowList(props: Props): JSX.Element {
  const {
    label,
    query,
    rows,
    isTree = false,
    whenEmpty = "Nothing matches.",
    current,
    onChoose,
    onRemove,
  } = props;
  const id = useId();
  const ownCursor = useOwnCursor(query);
  const { row: wanted = -1, moveTo } = props.cursor ?? ownCursor;
  // The last row may have been removed from under it.
  const cursor = Math.min(wanted, rows.total - 1);
  const [reveal, setReveal] = useState<{ row: number } | undefined>(undefined);

  const withRow = useRowsInTurn(query, rows);

  const browseTo = (index: number): void => {
    // The step is taken first, so that Back finds the cursor where it was.
    withRow(index, (row) => row.folder || onChoose(row, true));
    moveTo(index);
    setReveal({ row: index });
  };

  const actOn = (row: Row, key: string): void => {
    if (key === "Delete") onRemove?.(row);
    else if (choosesRow(key, row)) onChoose(row, false);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (hasModifier(event)) return;
    const next = cursorAfter(key, cursor, rows.total);
    if (next !== undefined) browseTo(next);
    else if (cursor >= 0 && ROW_KEYS.includes(key)) withRow(cursor, (row) => actOn(row, key));
    else return;
    event.preventDefault();
  };

  const isCurrent = ({ path, part }: Address): boolean =>
    path === current?.path && (!part || part === current.part);

  const drawRow = (index: number): JSX.Element => {
    const row = rows.at(index);
    if (!row) return <div key={index} class="entry" />;
    const onClick = (): void => {
      onChoose(row, false);
      moveTo(index);
    };
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree keeps the focus and takes the keys
      <div
        key={index}
        id={`${id}-${index}`}
        role="treeitem"
        class={index === cursor ? "entry cursor" : "entry"}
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
        {(props.hasPictures || isModelKind(row.kind)) && (
          <Thumbnail
            key={keyOf(row.address)}
            isModel={isModelKind(row.kind)}
            address={row.address}
            side={isTree ? 22 : 36}
            fallback=""
          />
        )}
        {!isTree && <span class="note quiet">{plain(noteOf(row, query))}</span>}
      </div>
    );
  };

  if (rows.total === 0) return <p class="quiet pad">{!rows.isStale && plain(rows.problem ?? whenEmpty)}</p>;
  return (
    <Virtual
      class={isTree ? "entries tree" : "entries"}
      role="tree"
      tabIndex={0}
      aria-label={label}
      active={rows.at(cursor) && { row: cursor, id: `${id}-${cursor}` }}
      count={rows.total}
      rowHeight={touchable(isTree ? 26 : 42)}
      reveal={reveal}
      onKeyDown={onKeyDown}
    >
      {(first, end) => {
        rows.want(first, end);
        return range(first, end).map(drawRow);
      }}
    </Virtual>
  );
}
