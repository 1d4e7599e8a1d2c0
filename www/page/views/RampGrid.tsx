import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Query, Row } from "#core";
import { range } from "../../shared/collections";
import { fileName } from "../../shared/paths";
import { useRows, useRowsInTurn } from "../lists/rows";
import { Virtual } from "../lists/Virtual";
import { clamp } from "../numbers";
import { useSwitch } from "../state/switches";
import { go } from "../state/view";
import { counted, keyOf, plain } from "../text";
import { useSize } from "../widgets/hooks";
import { cursorAfter, hasModifier } from "../widgets/keyboard";
import { Thumbnail } from "../widgets/Thumbnail";

/** In CSS pixels. A row is a ramp's name above its cells. */
const NAME_HEIGHT = 26;
const GAP = 4;
const MARGINS = 32;
const LARGEST_CELL = 128;

const openCell = (slice: Row, ramp: Row): void =>
  go({ address: slice.address, look: { ramp: ramp.address } });

interface CellsProps {
  slices: Row[];
  query: Query;
  side: number;
}

function Cells({ slices, query, side }: CellsProps): JSX.Element {
  const id = useId();
  const ramps = useRows(query);
  const withRamp = useRowsInTurn(query, ramps);
  const across = slices.length;
  const [lastCursor, setCursor] = useSwitch("rampCell", -1);
  const cursor = Math.min(lastCursor, ramps.total * across - 1);
  const cursorRow = Math.floor(cursor / across);
  const [reveal, setReveal] = useState<{ row: number } | undefined>(undefined);
  // On the way back from a cell, the keys go on from it.
  useEffect(() => {
    if (cursor >= 0 && document.activeElement === document.body) document.getElementById(id)?.focus();
  }, [ramps.total > 0]);

  const choose = (cell: number): void => {
    setCursor(cell);
    withRamp(Math.floor(cell / across), (ramp) => openCell(slices[cell % across] as Row, ramp));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event)) return;
    const moved = cursorAfter(event.key, cursor, ramps.total * across, across);
    if (moved !== undefined) {
      const next = cursor < 0 && event.key.startsWith("Arrow") ? 0 : moved;
      setCursor(next);
      setReveal({ row: Math.floor(next / across) });
    } else if (event.key === "Enter" || event.key === " ") choose(Math.max(cursor, 0));
    else return;
    event.preventDefault();
  };

  const drawCell = (ramp: Row, slice: Row, cell: number): JSX.Element => {
    const label = plain(`${slice.name} with ${ramp.name}`);
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents lint/a11y/useSemanticElements: the grid keeps the focus and takes the keys
      <div
        key={keyOf(slice.address)}
        id={`${id}-${cell}`}
        role="gridcell"
        class={cell === cursor ? "cell cursor" : "cell"}
        aria-label={label}
        title={label}
        onClick={() => choose(cell)}
      >
        <Thumbnail address={slice.address} look={{ ramp: ramp.address }} side={side} />
      </div>
    );
  };

  const drawRow = (position: number): JSX.Element => {
    const ramp = ramps.at(position);
    if (!ramp) return <div key={position} class="ramp-row" />;
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useSemanticElements: a table cannot leave out the rows that are out of sight
      <div key={keyOf(ramp.address)} role="row" class="ramp-row" aria-rowindex={position + 1}>
        {/* biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useSemanticElements: as for its row */}
        <div role="rowheader" class="name" title={plain(ramp.address.path)}>
          {plain(ramp.name)} <span class="quiet">{plain(fileName(ramp.address.path))}</span>
        </div>
        {slices.map((slice, column) => drawCell(ramp, slice, position * across + column))}
      </div>
    );
  };

  if (ramps.total === 0) {
    const reason = query.text ? "No ramp matches." : "No ramp is open. Open the libraries that define them.";
    return <p class="placeholder">{!ramps.isStale && plain(ramps.problem ?? reason)}</p>;
  }
  return (
    <>
      <div class="ramp-columns quiet" aria-hidden="true">
        {slices.map(({ name }) => (
          <span key={name} class="note">
            {plain(name)}
          </span>
        ))}
      </div>
      <Virtual
        id={id}
        class="entries ramp-cells"
        role="grid"
        tabIndex={0}
        aria-label={`Every slice with each of ${counted(ramps.total, "ramp")}`}
        aria-rowcount={ramps.total}
        active={ramps.at(cursorRow) && { row: cursorRow, id: `${id}-${cursor}` }}
        count={ramps.total}
        rowHeight={NAME_HEIGHT + side + GAP}
        reveal={reveal}
        onKeyDown={onKeyDown}
      >
        {(first, end) => {
          ramps.want(first, end);
          return range(first, end).map(drawRow);
        }}
      </Virtual>
    </>
  );
}

/** Every slice against every distinct ramp whose name holds `text`, for guessing which goes with which. */
export function RampGrid({ slices, text }: { slices: Row[]; text: string }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const { width } = useSize(element);
  const side = clamp(Math.floor((width - MARGINS) / slices.length) - GAP, 1, LARGEST_CELL);
  const sizes = {
    "--across": slices.length,
    "--side": `${side}px`,
    "--gap": `${GAP}px`,
    "--name": `${NAME_HEIGHT}px`,
  };
  return (
    <div ref={element} class="ramp-grid" style={sizes}>
      {width > 0 && <Cells slices={slices} query={{ kind: "ramp", distinct: true, text }} side={side} />}
    </div>
  );
}
