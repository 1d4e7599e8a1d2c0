import type { JSX } from "preact";
import type { Look, Row } from "#core";
import { open } from "../state/view";
import { plain } from "../text";
import { RowMark } from "../widgets/controls";
import { Thumbnail } from "../widgets/Thumbnail";

/** A part's picture, name and note, as a button that opens it. */
export function Tile({ row, side, look }: { row: Row; side: number; look?: Look }): JSX.Element {
  return (
    <button type="button" class="tile" onClick={() => open(row.address)}>
      <Thumbnail {...{ side, look }} address={row.address} fallback={row.address.part ? "?" : row.format} />
      <span class="row">
        <span class="name grow">{plain(row.name)}</span>
        <RowMark row={row} />
      </span>
      {row.note
        .split("\n")
        .slice(0, 2)
        .map((line) => (
          <span key={line} class="note quiet" title={line}>
            {plain(line)}
          </span>
        ))}
    </button>
  );
}
