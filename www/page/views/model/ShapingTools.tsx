/** The controls that change how a model is made. Each appears only for a model that it applies to. */

import type { JSX } from "preact";
import type { Controls, Frames, Morph, Shaping, SubdivisionLevels } from "#core";
import { adjustShaping } from "../../state/view";
import { grouped, plain } from "../../text";
import { Slider, Toggle } from "../../widgets/controls";
import { Menu } from "../../widgets/Menu";
import { reshape } from "./reshape";

/** More morphs than this are a menu. */
const FEW_MORPHS = 2;
const CAGE = 0;

export function Subdivision({
  levels,
  chosen,
}: {
  levels: SubdivisionLevels;
  chosen?: number | undefined;
}): JSX.Element {
  const level = Math.min(chosen ?? levels.shown, levels.highest);
  const choose = (subdivision: number | undefined): void => reshape(() => adjustShaping({ subdivision }));
  return (
    <>
      <Slider label="Subdivision" range={[CAGE, levels.highest]} value={level} onChange={choose} />
      <Toggle isOn={level === CAGE} onChange={(isOn) => choose(isOn ? CAGE : undefined)}>
        Cage
      </Toggle>
    </>
  );
}

function Morphs({ names, applied = [] }: { names: string[]; applied?: Morph[] | undefined }): JSX.Element {
  const percentOf = (name: string): number =>
    Math.round(100 * (applied.find((morph) => morph.name === name)?.amount ?? 0));
  const apply = (morphs: Morph[]): void => reshape(() => adjustShaping({ morphs }));
  const slide = (name: string, percent: number): void => {
    const others = applied.filter((morph) => morph.name !== name);
    apply(percent === 0 ? others : [...others, { name, amount: percent / 100 }]);
  };
  const sliders = names.map((name) => (
    <Slider
      key={name}
      label={`Morph ${plain(name)}`}
      range={[0, 100]}
      value={percentOf(name)}
      unit="%"
      onChange={(percent) => slide(name, percent)}
    />
  ));
  if (names.length <= FEW_MORPHS) return <>{sliders}</>;
  return (
    <Menu label={applied.length > 0 ? `Morphs (${grouped(applied.length)} applied)` : "Morphs"}>
      {sliders}
      <button type="button" class="link" onClick={() => apply([])}>
        Reset all
      </button>
    </Menu>
  );
}

function Frame({ frames, chosen }: { frames: Frames; chosen?: number | undefined }): JSX.Element {
  return (
    <Slider
      label="Frame"
      range={[frames.first, frames.last]}
      value={chosen ?? frames.first}
      onChange={(frame) => adjustShaping({ frame })}
    />
  );
}

/** What the bytes could not prove, with a switch for each of the two guesses. */
function Guesses({ note, shaping }: { note: string; shaping: Shaping }): JSX.Element {
  return (
    <>
      <span class="inferred warning" role="note">
        {plain(note)}
      </span>
      <Toggle isOn={shaping.flipV} onChange={(flipV) => adjustShaping({ flipV })}>
        Flip v
      </Toggle>
      <Toggle
        isOn={shaping.flipFronts}
        onChange={(flipFronts) => reshape(() => adjustShaping({ flipFronts }))}
      >
        Flip fronts
      </Toggle>
    </>
  );
}

interface Props {
  controls: Controls;
  note: string;
  shaping: Shaping | undefined;
}

export function ShapingTools({ controls, note, shaping = {} }: Props): JSX.Element {
  const { subdivision, morphs, frames, isInferred } = controls;
  return (
    <div class="tools">
      {isInferred && <Guesses {...{ note, shaping }} />}
      {subdivision && <Subdivision levels={subdivision} chosen={shaping.subdivision} />}
      {morphs.length > 0 && <Morphs names={morphs} applied={shaping.morphs} />}
      {frames && <Frame frames={frames} chosen={shaping.frame} />}
    </div>
  );
}
