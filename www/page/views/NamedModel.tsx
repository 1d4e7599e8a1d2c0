import type { JSX } from "preact";
import type { Look, Row, Spot } from "#core";
import { go, keptGuesses, orbit } from "../state/view";
import { keyOf, plain } from "../text";
import { Scene } from "../viewer/Scene";

/** The one that the look chooses, or else the first. */
export const shownAmong = (models: Row[], look: Look): Row | undefined =>
  models.find(({ address }) => keyOf(address) === keyOf(look.model)) ?? models[0];

interface Props {
  model: Row;
  look: Look;
  revision: number;
}

/** A model that the file on screen names. A click on it opens it, and traces that point. */
export function NamedModel({ model, look, revision }: Props): JSX.Element {
  const { address, name } = model;
  const guesses = keptGuesses(look);
  const trace = (picked: Spot | undefined): void => {
    if (picked)
      go({ address, look: guesses, orbit: orbit.value, spot: { at: picked.at, polygon: picked.polygon } });
  };
  return (
    <div class="panes">
      <Scene
        {...{ address, revision }}
        look={guesses}
        note={`${plain(name)}. Click it to trace a point.`}
        onPick={trace}
      />
    </div>
  );
}
