/** Small controls that many views share. */

import type { ComponentChildren, JSX } from "preact";
import type { Span } from "#core";
import { showBytes } from "../state/view";

export type Option<Id extends string = string> = [id: Id, label: string];

interface ChoiceProps<Id extends string> {
  label: string;
  options: Option<Id>[];
  value: Id | undefined;
  onChange(id: Id): void;
}

export function Segments<Id extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Id>): JSX.Element {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([id, name]) => (
        <button type="button" key={id} aria-pressed={id === value} onClick={() => onChange(id)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export function Select<Id extends string>({ label, options, value, onChange }: ChoiceProps<Id>): JSX.Element {
  return (
    <label class="labelled">
      <span class="quiet">{label}</span>
      <select value={value ?? ""} onChange={(event) => onChange(event.currentTarget.value as Id)}>
        {options.map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ToggleProps {
  isOn: boolean | undefined;
  onChange(isOn: boolean): void;
  /** For screen readers, where the button's own text does not say enough. */
  label?: string;
  children: ComponentChildren;
}

export function Toggle({ isOn, onChange, label, children }: ToggleProps): JSX.Element {
  return (
    <button type="button" aria-pressed={isOn ?? false} aria-label={label} onClick={() => onChange(!isOn)}>
      {children}
    </button>
  );
}

export function Chip({ colour }: { colour: string }): JSX.Element {
  return (
    <span class="chip checkered">
      <span style={{ background: colour }} />
    </span>
  );
}

export function BytesButton({ file, span, of }: { file: string; span: Span; of: string }): JSX.Element {
  return (
    <button
      type="button"
      class="bare to-bytes"
      title="Show the bytes"
      aria-label={`Show the bytes of ${of}`}
      onClick={() => showBytes(file, span)}
    >
      0x
    </button>
  );
}

interface SliderProps {
  label: string;
  range: [least: number, most: number];
  value: number;
  /** What follows the number. */
  unit?: string;
  onChange(value: number): void;
}

/** For whole numbers. */
export function Slider({
  label,
  range: [least, most],
  value,
  unit = "",
  onChange,
}: SliderProps): JSX.Element {
  return (
    <label class={unit === "%" ? "labelled slider percent" : "labelled slider"}>
      <span class="quiet name">{label}</span>
      <input
        type="range"
        aria-label={label}
        min={least}
        max={most}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span class="number" aria-hidden="true">
        {value}
        {unit}
      </span>
    </label>
  );
}

export function CloseButton({ label, onClick }: { label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="bare" aria-label={label} onClick={onClick}>
      ✕
    </button>
  );
}

interface SearchProps {
  label: string;
  /** In place of the label, while the field is empty. */
  hint?: string;
  value: string;
  onChange(text: string): void;
  onKeyDown?(event: KeyboardEvent): void;
  autofocus?: boolean;
}

export function SearchField({ label, hint = label, onChange, ...attributes }: SearchProps): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={hint}
      onInput={(event) => onChange(event.currentTarget.value)}
      {...attributes}
    />
  );
}
