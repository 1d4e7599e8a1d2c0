import type { JSX } from "preact";
import { useEffect, useId, useMemo, useState } from "preact/hooks";
import { groupBy, range } from "../../../shared/collections";
import { Virtual } from "../../lists/Virtual";
import { isNarrow, touchable } from "../../shell/screen";
import { adjustDiff, showDiff } from "../../state/diff";
import type { DiffState } from "../../state/view";
import { grouped, plain } from "../../text";
import { SearchField } from "../../widgets/controls";
import { cursorAfter, hasModifier } from "../../widgets/keyboard";
import { captionOf, type Difference, GROUPS } from "./differences";

function Counts({ all, chosen }: { all: Difference[]; chosen: string | undefined }): JSX.Element {
  const groups = useMemo(() => [...groupBy(all, ({ group }) => group)], [all]);
  return (
    <fieldset class="counts" aria-label="Show only">
      {groups.map(([group, { length }]) => (
        <button
          type="button"
          key={group}
          aria-pressed={group === chosen}
          onClick={() => showDiff({ group: group === chosen ? undefined : group, cursor: undefined })}
        >
          <strong class={GROUPS[group].tone}>{grouped(length)}</strong>{" "}
          <span>{captionOf(group, length)}</span>
        </button>
      ))}
    </fieldset>
  );
}

function searchFor(text: string): void {
  showDiff({ text: text || undefined, cursor: undefined }, { run: text ? "typing" : undefined });
}

function Rows({ rows, cursor }: { rows: Difference[]; cursor: number | undefined }): JSX.Element {
  const id = useId();
  const [reveal, setReveal] = useState(cursor === undefined ? undefined : { row: cursor });
  // On the way back from a row, the keys go on from it.
  useEffect(() => {
    const isLost = document.activeElement?.matches("body, .diff h1");
    if (cursor !== undefined && isLost) document.getElementById(id)?.focus();
  }, []);

  const openRow = (position: number): void => {
    adjustDiff({ cursor: position });
    showDiff({ opened: rows[position]?.key });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event)) return;
    const next = cursorAfter(event.key, cursor ?? -1, rows.length);
    if (next !== undefined) {
      adjustDiff({ cursor: next });
      setReveal({ row: next });
    } else if (event.key === "Enter" || event.key === " ") openRow(cursor ?? 0);
    else return;
    event.preventDefault();
  };

  const drawRow = (position: number): JSX.Element => {
    const { group, name, note = "" } = rows[position] as Difference;
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list keeps the focus and takes the keys
      <div
        key={position}
        id={`${id}-${position}`}
        role="option"
        class={position === cursor ? "difference cursor" : "difference"}
        aria-selected={position === cursor}
        aria-posinset={position + 1}
        aria-setsize={rows.length}
        title={plain(name)}
        onClick={() => openRow(position)}
      >
        <span class={`tag ${GROUPS[group].tone}`}>{GROUPS[group].fate} </span>
        <span class="name">{plain(name)} </span>
        <span class="note quiet">{plain(note)}</span>
      </div>
    );
  };

  return (
    <Virtual
      id={id}
      class="entries differences"
      role="listbox"
      tabIndex={0}
      aria-label="Differences"
      active={{ row: cursor ?? -1, id: `${id}-${cursor}` }}
      count={rows.length}
      rowHeight={touchable(isNarrow.value ? 44 : 28)}
      reveal={reveal}
      onKeyDown={onKeyDown}
    >
      {(first, end) => range(first, end).map(drawRow)}
    </Virtual>
  );
}

interface Props {
  summary: string;
  all: Difference[];
  /** Those that the state lets through. */
  rows: Difference[];
  state: DiffState;
}

export function DifferenceList({ summary, all, rows, state }: Props): JSX.Element {
  const { group, text = "", cursor } = state;
  return (
    <>
      <div class="diff-summary">
        <p role="status">{plain(summary)}</p>
        {all.length > 0 && (
          <div class="row wrap">
            <Counts all={all} chosen={group} />
            <SearchField label="Find a difference" value={text} onChange={searchFor} />
          </div>
        )}
      </div>
      {rows.length > 0 && <Rows rows={rows} cursor={cursor} />}
      {rows.length === 0 && all.length > 0 && <p class="placeholder">Nothing matches.</p>}
    </>
  );
}
