/** Choosing a substitute or a palette among all the open files. */

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Address, Query } from "#core";
import { fileName } from "../../shared/paths";
import { RowList } from "../lists/RowList";
import { useRows, useRowsInTurn } from "../lists/rows";
import { attempt } from "../state/notices";
import { plain } from "../text";
import { Dialog } from "../widgets/Dialog";
import { chooseSubstitute, NearNames } from "./Guesses";
import { MarkDialog } from "./MarkDialog";
import { closeQuestion, question, type Recolouring, type Substituting } from "./questions";
import { applyPalette } from "./workspace";

interface PickerProps {
  title: string;
  among: Query;
  current: Address | undefined;
  /** What the button that undoes the current choice says. */
  undoing: string;
  onChoose(address: Address | undefined): void;
  children: ComponentChildren;
}

function Picker({ title, among, current, undoing, onChoose, children }: PickerProps): JSX.Element {
  const [text, setText] = useState("");
  const [cursor, setCursor] = useState(0);
  const picker = useRef<HTMLDivElement>(null);
  const query = { ...among, text };
  const rows = useRows(query);
  const withRow = useRowsInTurn(query, rows);
  const choose = (address: Address | undefined): void => {
    closeQuestion();
    onChoose(address);
  };
  const search = (words: string): void => {
    setText(words);
    setCursor(0);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") withRow(cursor, (row) => choose(row.address));
    else if (event.key === "ArrowDown") picker.current?.querySelector<HTMLElement>(".entries")?.focus();
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={title}>
      {children}
      <input
        type="search"
        aria-label="Find a file"
        placeholder="Search"
        autofocus
        value={text}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div ref={picker} class="picker">
        <RowList
          label="Candidates"
          hasPictures
          {...{ query, rows, current }}
          cursor={{ row: cursor, moveTo: setCursor }}
          onChoose={(row, isBrowsing) => isBrowsing || choose(row.address)}
        />
      </div>
      {current && (
        <button type="button" onClick={() => choose(undefined)}>
          {undoing}
        </button>
      )}
    </Dialog>
  );
}

function SubstituteDialog({ wanted, near, current }: Substituting): JSX.Element {
  return (
    <Picker
      title={`A substitute for ${plain(wanted.name)}`}
      among={{ substitutesFor: wanted.missing }}
      current={current}
      undoing="Use no substitute"
      onChoose={(address) => chooseSubstitute(wanted, address)}
    >
      <p class="quiet">
        It shows wherever this {wanted.missing} is missing, marked as a substitute, until the real file is
        opened. <NearNames {...{ wanted, near }} onChoose={closeQuestion} />
      </p>
    </Picker>
  );
}

function PaletteDialog({ path, current }: Recolouring): JSX.Element {
  return (
    <Picker
      title={`A palette for ${plain(fileName(path))}`}
      among={{ palettes: true }}
      current={current === undefined ? undefined : { path: current }}
      undoing="Use its own colours"
      onChoose={(lender) =>
        attempt("The palette could not be applied.", () => applyPalette(path, lender?.path))
      }
    >
      <p class="quiet">Its indices take the colours of another image, wherever it shows.</p>
    </Picker>
  );
}

export function QuestionDialog(): JSX.Element | null {
  const asked = question.value;
  switch (asked?.type) {
    case "mark":
      return <MarkDialog {...asked} />;
    case "substitute":
      return <SubstituteDialog {...asked} />;
    case "palette":
      return <PaletteDialog {...asked} />;
    default:
      return null;
  }
}
