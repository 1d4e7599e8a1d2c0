import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useRows } from "../lists/rows";
import { Tile } from "../lists/Tile";
import { range, Virtual } from "../lists/Virtual";
import { search } from "../state/view";
import { counted, fileName, keyOf } from "../text";
import { type Option, Segments } from "../widgets/controls";
import { useSize } from "../widgets/hooks";

const TILE_WIDTH = 136;
const ROW_HEIGHT = 176;
const KINDS: Option[] = [
  ["", "All"],
  ["image", "Images"],
  ["slice", "Slices"],
  ["material", "Materials"],
  ["gauge", "Gauges"],
];

export function ContactSheet(): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [kind, setKind] = useState("");
  const across = Math.max(1, Math.floor((useSize(element).width - 40) / TILE_WIDTH));
  const rows = useRows({ pictures: true, kind, text: search.value });
  const drawTile = (index: number): JSX.Element => {
    const row = rows.at(index);
    if (!row) return <span key={index} />;
    return (
      <Tile
        key={keyOf(row.address)}
        row={row.address.part ? { ...row, note: fileName(row.note) } : row}
        side={120}
      />
    );
  };
  return (
    <div class="screen" ref={element}>
      <div class="titlebar">
        <h1>Contact sheet</h1>
        <span class="quiet grow">{counted(rows.total, "picture")}</span>
        <Segments label="Kind" options={KINDS} value={kind} onChange={setKind} />
      </div>
      <Virtual key={kind} class="contact" count={Math.ceil(rows.total / across)} rowHeight={ROW_HEIGHT}>
        {(first, end) => {
          rows.want(first * across, end * across);
          return (
            <div
              class="tiles"
              style={{ gridTemplateColumns: `repeat(${across}, 1fr)`, gridAutoRows: `${ROW_HEIGHT}px` }}
            >
              {range(first * across, Math.min(end * across, rows.total)).map(drawTile)}
            </div>
          );
        }}
      </Virtual>
    </div>
  );
}
