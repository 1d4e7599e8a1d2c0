/** The controls that give a missing name a substitute, a name one of its files, or an image a palette. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Address, Suggestion, Wanted } from "#core";
import { fileName } from "../../shared/paths";
import { attempt } from "../state/notices";
import { open } from "../state/view";
import { keyOf, nameOf, plain } from "../text";
import { openQuestion } from "./questions";
import { GuessSign } from "./Signs";
import { prefer, substitute } from "./workspace";

export function chooseSubstitute(wanted: Wanted, address: Address | undefined): void {
  attempt("The substitute could not be changed.", () => substitute(wanted, address));
}

export function chooseNamesake(choice: string, path: string): void {
  attempt("That file could not be picked.", () => prefer(choice, path));
}

interface NearProps {
  wanted: Wanted;
  near: Suggestion[];
  onChoose?(): void;
}

/** Each is one click from being the substitute. */
export function NearNames({ wanted, near, onChoose }: NearProps): JSX.Element | null {
  if (near.length === 0) return null;
  const use = (address: Address): void => {
    onChoose?.();
    chooseSubstitute(wanted, address);
  };
  return (
    <span class="near-names">
      {near.map(({ name, address, isUnused }) => (
        <button
          type="button"
          class="link"
          key={keyOf(address)}
          title={`${plain(address.path)} has a near name${isUnused ? ", and nothing uses it" : ""}.`}
          onClick={() => use(address)}
        >
          Use {plain(name)}
        </button>
      ))}
    </span>
  );
}

interface GuessProps {
  wanted: Wanted;
  near: Suggestion[];
  current: Address | undefined;
  /** Whether the words beside it already name the substitute. */
  isNamed?: boolean;
}

/** The button is the same element with and without a substitute, and so holds the focus across a choice. */
export function SubstituteControls({ wanted, near, current, isNamed }: GuessProps): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const label = current ? "Change…" : "Substitute…";
  return (
    <span class="guesses">
      {current && !isNamed && <CurrentSubstitute address={current} />}
      {!current && <NearNames {...{ wanted, near }} onChoose={() => button.current?.focus()} />}
      <button
        ref={button}
        type="button"
        class="link"
        aria-haspopup="dialog"
        aria-label={`${label} for ${plain(wanted.name)}`}
        onClick={() => openQuestion({ type: "substitute", wanted, near, current })}
      >
        {label}
      </button>
    </span>
  );
}

function CurrentSubstitute({ address }: { address: Address }): JSX.Element {
  return (
    <span>
      <GuessSign />{" "}
      <button type="button" class="link" title={plain(address.path)} onClick={() => open(address)}>
        {plain(nameOf(address))}
      </button>
    </span>
  );
}

export function PaletteButton({ path, current }: { path: string; current: string | undefined }): JSX.Element {
  return (
    <button
      type="button"
      class="name"
      aria-haspopup="dialog"
      onClick={() => openQuestion({ type: "palette", path, current })}
    >
      {current === undefined ? "Palette…" : `Palette of ${plain(fileName(current))}…`}
    </button>
  );
}
