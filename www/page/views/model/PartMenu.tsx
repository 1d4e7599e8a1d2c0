import type { JSX } from "preact";
import type { Status } from "#core";
import { toggled } from "../../../shared/collections";
import { grouped, plain, spaced } from "../../text";
import { Toggle } from "../../widgets/controls";
import { Menu } from "../../widgets/Menu";
import { isBroken, Mark, toneOf } from "../../widgets/marks";

/** A layer, a group or a surface. */
export interface Part {
  /** What a look calls it. */
  position: number;
  name: string;
  note?: string | undefined;
  /** How the worst of its chains ends. */
  status?: Status | undefined;
}

interface Props {
  title: string;
  parts: Part[];
  hidden: number[] | undefined;
  onChange(hidden: number[]): void;
}

/** A model's parts, each to hide or to show alone. */
export function PartMenu({ title, parts, hidden = [], onChange }: Props): JSX.Element | null {
  const isHidden = new Set(hidden);
  const positions = parts.map(({ position }) => position);
  const shown = positions.filter((position) => !isHidden.has(position));
  const hiddenCount = parts.length - shown.length;
  if (parts.length < 2 && hiddenCount === 0) return null;

  const solo = (alone: number): void => onChange(positions.filter((position) => position !== alone));
  return (
    <Menu label={hiddenCount > 0 ? `${title} (${grouped(hiddenCount)} hidden)` : title}>
      {parts.map(({ position, name, note, status }) => (
        <div key={position} class="row part">
          <label class="row grow">
            <input
              type="checkbox"
              checked={!isHidden.has(position)}
              onChange={() => onChange(toggled(hidden, position))}
            />
            <span class="name">
              {plain(name)} {note && <span class="quiet">({note})</span>}
            </span>
          </label>
          {isBroken(status) && <Mark tone={toneOf(status)} label={spaced(status)} />}
          <Toggle
            label={`Solo ${name}`}
            isOn={shown.length === 1 && shown[0] === position}
            onChange={(isOn) => (isOn ? solo(position) : onChange([]))}
          >
            Solo
          </Toggle>
        </div>
      ))}
      <button type="button" class="link" onClick={() => onChange([])}>
        Show all
      </button>
    </Menu>
  );
}
