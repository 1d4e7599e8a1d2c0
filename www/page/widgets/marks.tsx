/** The small signs that say how a file or a chain is doing. */

import type { JSX } from "preact";
import type { Link, Row, Status } from "#core";
import { GuessSign, RemarkSign } from "../notes/Signs";
import { spaced } from "../text";

export type Tone = "ok" | "plain" | "info" | "warning" | "error";

const SHAPES: Record<Tone, string> = { ok: "●", plain: "○", info: "○", warning: "▲", error: "✕" };

export function toneOf(status: string | undefined): Tone {
  switch (status) {
    case undefined:
    case "untextured":
      return "plain";
    case "textured":
      return "ok";
    case "substituted":
    case "missing-map":
    case "missing-texture":
      return "warning";
    default:
      return "error";
  }
}

/** Whether a chain that ends so gives less than it should. */
export const isBroken = (status: Status | undefined): status is Status =>
  status !== undefined && status !== "textured" && status !== "untextured";

export const isBrokenLink = ({ outcome }: Link): boolean => outcome === "missing" || outcome === "unreadable";

/** A shape as well as a colour, for those who cannot tell the colours apart. */
export function Mark({ tone, label }: { tone: Tone; label: string }): JSX.Element {
  return (
    <span class={`mark ${tone}`} role="img" aria-label={label} title={label}>
      {SHAPES[tone]}
    </span>
  );
}

/** Marks how a row's chain ends, unless its own findings are graver. */
function StateMark({ row: { status, severity } }: { row: Row }): JSX.Element | null {
  const tone = toneOf(status);
  if (severity && tone !== "error" && tone !== severity) return <Mark tone={severity} label={severity} />;
  return status && status !== "substituted" ? <Mark tone={tone} label={spaced(status)} /> : null;
}

export function RowMark({ row }: { row: Row }): JSX.Element {
  if (!row.remark && !row.isSubstituted) return <StateMark row={row} />;
  return (
    <span class="signs">
      {row.remark && <RemarkSign remark={row.remark} />}
      {row.isSubstituted && <GuessSign />}
      <StateMark row={row} />
    </span>
  );
}
