import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Address, Query, Row } from "#core";
import { SearchField } from "../widgets/controls";
import { closeDialog } from "../widgets/Dialog";
import { RowList } from "./RowList";
import { useRows, useRowsInTurn } from "./rows";

interface Props {
  label: string;
  hint?: string;
  among: Query;
  /** What is said if there is nothing to choose from. */
  whenEmpty: string;
  hasPictures?: boolean;
  current?: Address | undefined;
  onChoose(address: Address): void;
}

/** A dialog's search and its list. Enter takes the marked row, which starts as the first, and closes the dialog. */
export function Picker({ label, hint = "Search", among, whenEmpty, onChoose, ...shown }: Props): JSX.Element {
  const [text, setText] = useState("");
  const [cursor, setCursor] = useState(0);
  const frame = useRef<HTMLDivElement>(null);
  const query = { ...among, text };
  const rows = useRows(query);
  const withRow = useRowsInTurn(query, rows);

  const choose = ({ address }: Row): void => {
    closeDialog();
    onChoose(address);
  };
  const search = (words: string): void => {
    setText(words);
    setCursor(0);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") withRow(cursor, choose);
    else if (event.key === "ArrowDown") frame.current?.querySelector<HTMLElement>(".entries")?.focus();
    else return;
    event.preventDefault();
  };
  return (
    <>
      <SearchField {...{ label, hint, onKeyDown }} autofocus value={text} onChange={search} />
      <div ref={frame} class="picker">
        <RowList
          label="Candidates"
          {...{ query, rows, ...shown }}
          whenEmpty={text ? undefined : whenEmpty}
          cursor={{ row: cursor, moveTo: setCursor }}
          onChoose={(row, isBrowsing) => isBrowsing || choose(row)}
        />
      </div>
    </>
  );
}
