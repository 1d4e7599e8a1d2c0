import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Query, Row, View } from "#core";
import { fileName } from "../../../shared/paths";
import { RowList } from "../../lists/RowList";
import { useRows, useRowsInTurn } from "../../lists/rows";
import { fileCount } from "../../state/catalog";
import { dialog, go } from "../../state/view";
import { plain } from "../../text";
import { Dialog } from "../../widgets/Dialog";
import { subjectOf } from "./pair";

/** Enter takes the marked row, which starts as the likeliest twin. */
export function CompareDialog({ view }: { view: View }): JSX.Element {
  const address = subjectOf(view);
  const [text, setText] = useState("");
  const [cursor, setCursor] = useState(0);
  const picker = useRef<HTMLDivElement>(null);
  const query: Query = { comparedWith: address, text };
  const rows = useRows(query);
  const withRow = useRowsInTurn(query, rows);
  const compareWith = (other: Row): void => {
    dialog.value = undefined;
    go({ address, other: other.address });
  };
  const search = (words: string): void => {
    setText(words);
    setCursor(0);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") withRow(cursor, compareWith);
    else if (event.key === "ArrowDown") picker.current?.querySelector<HTMLElement>(".entries")?.focus();
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={`Compare ${plain(address.part ? view.row.name : fileName(address.path))} with…`}>
      <input
        type="search"
        aria-label="Find what to compare with"
        placeholder="Search; the likeliest is first"
        autofocus
        value={text}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div ref={picker} class="picker">
        {fileCount.value === 1 && rows.total === 0 && !text ? (
          <p class="quiet pad">No other file is open. Add the one to compare with.</p>
        ) : (
          <RowList
            label="Candidates"
            {...{ query, rows }}
            cursor={{ row: cursor, moveTo: setCursor }}
            onChoose={(row, isBrowsing) => isBrowsing || compareWith(row)}
          />
        )}
      </div>
    </Dialog>
  );
}
