/** Small controls that many views share. */

import type { ComponentChildren, JSX } from "preact";
import type { Row, Span } from "#core";
import { showBytes } from "../state/view";
import { spaced } from "../text";

export type Option = [id: string, label: string];

interface Choosing {
  label: string;
  options: Option[];
  value: string | undefined;
  onChange(id: string): void;
}

export function Segments({ label, options, value, onChange }: Choosing): JSX.Element {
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

export function Select({ label, options, value, onChange }: Choosing): JSX.Element {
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

export function Toggle({
  isOn,
  onChange,
  children,
  label,
}: {
  isOn: boolean | undefined;
  onChange(isOn: boolean): void;
  children: ComponentChildren;
  label?: string;
}): JSX.Element {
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

export type Tone = "ok" | "plain" | "info" | "warning" | "error";

export function toneOf(status: string | undefined): Tone {
  if (status === "textured") return "ok";
  if (status === "missing-map" || status === "missing-texture") return "warning";
  return status && status !== "untextured" ? "error" : "plain";
}

/** A shape as well as a colour, for those who cannot tell the colours apart. */
export function Mark({ tone, label }: { tone: Tone; label: string }): JSX.Element {
  const shape = { ok: "●", plain: "○", info: "○", warning: "▲", error: "✕" }[tone];
  return (
    <span class={`mark ${tone}`} role="img" aria-label={label} title={label}>
      {shape}
    </span>
  );
}

export function RowMark({ row: { status, severity } }: { row: Row }): JSX.Element | null {
  const tone = toneOf(status);
  if (severity && tone !== "error" && tone !== severity) return <Mark tone={severity} label={severity} />;
  return status ? <Mark tone={tone} label={spaced(status)} /> : null;
}
