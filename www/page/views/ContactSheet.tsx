import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Kind } from "#core";
import { range } from "../../shared/collections";
import { fileName } from "../../shared/paths";
import { useRows } from "../lists/rows";
import { Tile } from "../lists/Tile";
import { Virtual } from "../lists/Virtual";
import { go, list, sheetKind, sheetQueryOf } from "../state/view";
import { counted, keyOf, plain } from "../text";
import { type Option, Segments } from "../widgets/controls";
import { useSize } from "../widgets/hooks";

const TILE_WIDTH = 136;
const MARGINS = 40;
const ROW_HEIGHT = 176;
const KINDS: { kind?: Kind; label: string }[] = [
  { label: "All" },
  { kind: "image", label: "Images" },
  { kind: "slice", label: "Slices" },
  { kind: "material", label: "Materials" },
  { kind: "model", label: "Models" },
  { kind: "gauge", label: "Gauges" },
];
const KIND_OPTIONS = KINDS.map(({ kind = "", label }): Option => [kind, label]);

function narrowTo(chosen: string): void {
  go({ sheet: true, sheetKind: KINDS.find(({ kind }) => kind === chosen)?.kind });
}

export function ContactSheet(): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const kind = sheetKind.value ?? "";
  const { width } = useSize(element);
  const across = Math.max(1, Math.floor((width - MARGINS) / TILE_WIDTH));
  const rows = useRows(sheetQueryOf({ sheetKind: sheetKind.value, list: list.value }));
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
        <span class="quiet grow">{plain(rows.problem ?? counted(rows.total, "picture"))}</span>
        <Segments label="Kind" options={KIND_OPTIONS} value={kind} onChange={narrowTo} />
      </div>
      <Virtual class="contact" count={Math.ceil(rows.total / across)} rowHeight={ROW_HEIGHT}>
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
