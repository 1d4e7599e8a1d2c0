/** Small controls that many views share. */

import type { ComponentChildren, JSX } from "preact";
import type { Span } from "#core";
import { showBytes } from "../state/view";

export type Option = [id: string, label: string];

interface ChoiceProps {
  label: string;
  options: Option[];
  value: string | undefined;
  onChange(id: string): void;
}

export function Segments({ label, options, value, onChange }: ChoiceProps): JSX.Element {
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

export function Select({ label, options, value, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="labelled">
      <span class="quiet">{label}</span>
      <select value={value ?? ""} onChange={(event) => onChange(event.currentTarget.value)}>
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
