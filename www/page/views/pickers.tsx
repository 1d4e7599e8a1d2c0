/** The choices that several views offer: a reading, a channel, a level, a model, a ramp, a palette. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Address, Choice, Link, Look, Query, Reading, Row } from "#core";
import { distinct } from "../../shared/collections";
import { fileName } from "../../shared/paths";
import { ask } from "../engine";
import { chooseNamesake } from "../notes/Guesses";
import { revision } from "../state/catalog";
import type { Shown } from "../state/selection";
import { adjust } from "../state/view";
import { grouped, keyOf, ownName, plain } from "../text";
import { type Option, SearchField, Segments, Select } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";
import { useWearers } from "./wearers";

const MOST_RAMPS = 200;
/** Levels whose names come to more are a menu, not a row of buttons. */
const MOST_LETTERS_IN_A_ROW = 24;
const CHANNELS: Option[] = [
  ["", "RGBA"],
  ["r", "R"],
  ["g", "G"],
  ["b", "B"],
  ["a", "A"],
];

export function ChannelPicker({ look }: { look: Look }): JSX.Element {
  return (
    <Segments
      label="Channel"
      options={CHANNELS}
      value={look.channel ?? ""}
      onChange={(channel) => adjust({ channel })}
    />
  );
}

export function ReadingPicker({
  readings,
  look,
}: {
  readings: Choice<Reading>[];
  look: Look;
}): JSX.Element | null {
  if (readings.length < 2) return null;
  return (
    <Select
      label="Reading"
      options={readings.map(({ id, label }) => [id, label])}
      value={look.reading}
      onChange={(reading) => adjust({ reading })}
    />
  );
}

interface LevelProps {
  levels: Choice<string>[];
  look: Look;
  onChange(level: number): void;
}

export function LevelPicker({ levels, look, onChange }: LevelProps): JSX.Element {
  const letters = levels.map(({ label }) => label).join("").length;
  const Picker = letters > MOST_LETTERS_IN_A_ROW ? Select : Segments;
  return (
    <Picker
      label="Level"
      options={levels.map(({ id, label }) => [id, plain(label)])}
      value={String(look.level ?? 0)}
      onChange={(level) => onChange(Number(level))}
    />
  );
}

/** Follows a menu, and says so if that leaves some out. */
function Shortened({ listed, total }: { listed: number; total: number }): JSX.Element | null {
  if (total <= listed) return null;
  return (
    <span class="quiet">
      The menu has the first {listed} of {grouped(total)}.
    </span>
  );
}

interface ModelProps {
  label: string;
  models: Row[];
  /** How many there are, if not all are listed. */
  total?: number | undefined;
  chosen: Address | undefined;
  /** Whether one must be chosen. */
  isRequired?: boolean;
  onChange?(): void;
}

/** Chooses the model that goes with what is on screen. */
export function ModelPicker(props: ModelProps): JSX.Element | null {
  const { label, models, total = models.length, chosen, isRequired, onChange } = props;
  const paths = distinct([...models.map(({ address }) => address.path), ...(chosen ? [chosen.path] : [])]);
  if (paths.length < (isRequired ? 2 : 1)) return null;
  const isAmbiguous = distinct(paths.map(fileName)).length < paths.length;
  const options = paths.map((path): Option => [path, plain(isAmbiguous ? path : fileName(path))]);
  const choose = (path: string): void => {
    onChange?.();
    adjust({ model: path ? { path } : undefined });
  };
  return (
    <>
      <Select
        label={label}
        options={isRequired ? options : [["", "None"], ...options]}
        value={chosen?.path}
        onChange={choose}
      />
      <Shortened listed={models.length} total={total} />
    </>
  );
}

export function UvPicker({ view, look, revision }: Shown): JSX.Element {
  const models = useWearers(view.row.address, revision).map(({ model }) => model);
  return <ModelPicker label="UVs of" models={models} chosen={look.model} />;
}

/** A ramp's name and its library's, which is given in full only where that tells two apart. */
function rampLabel(ramp: Address, ramps: Address[]): string {
  const { path } = ramp;
  const isAmbiguous = ramps.some((other) => other.path !== path && fileName(other.path) === fileName(path));
  return plain(`${ownName(ramp)} (${isAmbiguous ? path : fileName(path)})`);
}

export function RampPicker({ look }: { look: Look }): JSX.Element | null {
  const [text, setText] = useState("");
  const query: Query = { kind: "ramp", text, distinct: true };
  const found = useAnswer(() => ask("list", query, 0, MOST_RAMPS), [text, revision.value]);
  const { rows = [], total = 0 } = found.value ?? {};
  if (total === 0 && !text) return null;
  const ramps = rows.map(({ address }) => address);
  if (look.ramp && !ramps.some((ramp) => keyOf(ramp) === keyOf(look.ramp))) ramps.unshift(look.ramp);
  const options = ramps.map((ramp, at): Option => [String(at), rampLabel(ramp, ramps)]);
  const chosen = ramps.findIndex((ramp) => keyOf(ramp) === keyOf(look.ramp));
  return (
    <>
      <Select
        label="Ramp"
        options={[["-1", "None: grey"], ...options]}
        value={String(chosen)}
        onChange={(at) => adjust({ ramp: ramps[Number(at)] })}
      />
      {(total > MOST_RAMPS || text) && <SearchField label="Find a ramp" value={text} onChange={setText} />}
      <Shortened listed={MOST_RAMPS} total={total} />
    </>
  );
}

export function PalettePicker({ palette }: { palette: Link }): JSX.Element | null {
  const { name, candidates, choice } = palette;
  if (candidates.length === 0) return null;
  const options = candidates.map(({ path }): Option => [path, plain(path)]);
  return (
    <Select
      label="Palette"
      options={name ? options : [["", "None: stand-in colours"], ...options]}
      value={name}
      onChange={(path) => chooseNamesake(choice, path)}
    />
  );
}
