/** Choosing a substitute or a palette among all the open files. */

import type { JSX } from "preact";
import type { Address } from "#core";
import { fileName } from "../../shared/paths";
import { Picker } from "../lists/Picker";
import { attempt } from "../state/notices";
import { plain } from "../text";
import { closeDialog, Dialog } from "../widgets/Dialog";
import { chooseSubstitute, NearNames } from "./Guesses";
import { MarkDialog } from "./MarkDialog";
import { question, type Recolouring, type Substituting } from "./questions";
import { applyPalette } from "./workspace";

function UndoButton({ label, undo }: { label: string; undo(): void }): JSX.Element {
  const onClick = (): void => {
    closeDialog();
    undo();
  };
  return (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
}

function SubstituteDialog({ wanted, near, current }: Substituting): JSX.Element {
  const { missing, name } = wanted;
  const choose = (address?: Address): void => chooseSubstitute(wanted, address);
  return (
    <Dialog title={`A substitute for ${plain(name)}`}>
      <p class="quiet">
        It shows wherever this {missing} is missing, marked as a substitute, until the real file is opened.{" "}
        <NearNames {...{ wanted, near }} onChoose={closeDialog} />
      </p>
      <Picker
        label="Find a file"
        among={{ substitutesFor: missing }}
        whenEmpty={`No ${missing === "map" ? "image" : "object"} is open. Add one to stand in.`}
        hasPictures
        current={current}
        onChoose={choose}
      />
      {current && <UndoButton label="Use no substitute" undo={choose} />}
    </Dialog>
  );
}

function PaletteDialog({ path, current }: Recolouring): JSX.Element {
  const choose = (lender?: Address): void =>
    attempt("The palette could not be applied.", () => applyPalette(path, lender?.path));
  return (
    <Dialog title={`A palette for ${plain(fileName(path))}`}>
      <p class="quiet">
        Its indices take the colours of another PCX, TGA, SGI or ILBM image, wherever it shows.
      </p>
      <Picker
        label="Find a file"
        among={{ palettes: true }}
        whenEmpty="No image with a palette is open."
        hasPictures
        current={current ? { path: current } : undefined}
        onChoose={choose}
      />
      {current && <UndoButton label="Use its own colours" undo={choose} />}
    </Dialog>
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
