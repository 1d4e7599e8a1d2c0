import type { JSX } from "preact";
import type { Look, Row } from "#core";
import { open } from "../state/view";
import { plain } from "../text";
import { FileName } from "../widgets/FileName";
import { RowMark } from "../widgets/marks";
import { isModelKind, Thumbnail } from "../widgets/Thumbnail";

/** The name, and then the notes. */
function linesOf({ kind, name, note }: Row): string[] {
  // A model names `library:material`, of which the material matters more than a tile has room for.
  if (kind === "reference") return name.split(":").reverse();
  const [first = "", ...rest] = note.split("\n");
  return rest.length > 0 ? [name, first, rest.join("; ")] : [name, first];
}

const NEVER_PICTURED = ["null", "bone", "light", "camera"];

/** What stands where there is no picture. */
function fallbackOf({ address, format, kind }: Row): string {
  if (NEVER_PICTURED.includes(kind)) return kind;
  return address.part ? "?" : format;
}

/** A part's picture, name and note, as a button that opens it. */
export function Tile({ row, side, look }: { row: Row; side: number; look?: Look }): JSX.Element {
  const [name = "", ...notes] = linesOf(row);
  return (
    <button type="button" class="tile" onClick={() => open(row.address)}>
      <Thumbnail
        {...{ side, look }}
        isModel={isModelKind(row.kind)}
        address={row.address}
        fallback={fallbackOf(row)}
      />
      <span class="row">
        {row.address.part ? <span class="name grow">{plain(name)}</span> : <FileName name={name} />}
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
