/** The choices that several views offer: a reading, a channel, a ramp, a palette. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choice, Link, Look } from "#core";
import { ask } from "../engine";
import { prefer, revision } from "../state/catalog";
import { adjust } from "../state/view";
import { fileName, keyOf, plain } from "../text";
import { type Option, Segments, Select } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";

const MOST_RAMPS = 200;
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

export function ReadingPicker({ readings, look }: { readings: Choice[]; look: Look }): JSX.Element | null {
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

export function RampPicker({ look }: { look: Look }): JSX.Element | null {
  const [text, setText] = useState("");
  const { rows = [], total = 0 } =
    useAnswer(() => ask("list", { kind: "ramp", text }, 0, MOST_RAMPS), [text, revision.value]).value ?? {};
  if (total === 0 && !text) return null;
  const ramps = rows.map(({ address }) => address);
  if (look.ramp && !ramps.some((ramp) => keyOf(ramp) === keyOf(look.ramp))) ramps.unshift(look.ramp);
  const isAmbiguous = (path: string): boolean =>
    ramps.some((ramp) => ramp.path !== path && fileName(ramp.path) === fileName(path));
  const options = ramps.map(
    ({ path, part = "" }, at): Option => [
      String(at),
      plain(`${part.replace(/^\w+:/, "")} (${isAmbiguous(path) ? path : fileName(path)})`),
    ],
  );
  const chosen = ramps.findIndex((ramp) => keyOf(ramp) === keyOf(look.ramp));
  return (
    <>
      <Select
        label="Ramp"
        options={[["-1", "None: grey"], ...options]}
        value={String(chosen)}
        onChange={(at) => adjust({ ramp: ramps[Number(at)] })}
      />
      {(total > MOST_RAMPS || text) && (
        <input
          type="search"
          aria-label="Find a ramp"
          placeholder={`Find among ${total} ramps`}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      )}
    </>
  );
}

export function PalettePicker({
  palette: { name, candidates, choice },
}: {
  palette: Link;
}): JSX.Element | null {
  if (candidates.length === 0) return null;
  const options = candidates.map(({ path }): Option => [path, plain(path)]);
  return (
    <Select
      label="Palette"
      options={name ? options : [["", "None: stand-in colours"], ...options]}
      value={name}
      onChange={(path) => prefer(choice, path)}
    />
  );
}
