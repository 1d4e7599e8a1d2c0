import type { JSX } from "preact";
import type { Look, Row } from "#core";
import { open } from "../state/view";
import { plain } from "../text";
import { RowMark } from "../widgets/controls";
import { Thumbnail } from "../widgets/Thumbnail";

/** A part's picture, name and note, as a button that opens it. */
export function Tile({ row, side, look }: { row: Row; side: number; look?: Look }): JSX.Element {
  // A model names `library:material`, of which the material matters more than a tile has room for.
  const [name = "", ...notes] =
    row.kind === "reference" ? row.name.split(":").reverse() : [row.name, ...row.note.split("\n", 2)];
  return (
    <button type="button" class="tile" onClick={() => open(row.address)}>
      <Thumbnail {...{ side, look }} address={row.address} fallback={row.address.part ? "?" : row.format} />
      <span class="row">
        <span class="name grow">{plain(name)}</span>
        <RowMark row={row} />
      </span>
      {notes.map((line) => (
        <span key={line} class="note quiet" title={line}>
          {plain(line)}
        </span>
      ))}
    </button>
  );
}
