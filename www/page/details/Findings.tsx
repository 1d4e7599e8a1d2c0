import type { JSX } from "preact";
import type { Finding, View } from "#core";
import { FindingMark } from "../notes/MarkControls";
import { showBytes } from "../state/view";
import { counted, grouped, plain } from "../text";
import { Mark } from "../widgets/marks";

function FindingLine({ finding }: { finding: Finding }): JSX.Element {
  const { severity, code, message, file, offset, length, line } = finding;
  return (
    <p class="finding">
      <Mark tone={severity} label={severity} />
      <span>
        {plain(message)}{" "}
        <button
          type="button"
          class="link"
          title={code}
          onClick={() => showBytes(file, { start: offset, end: offset + length })}
        >
          {line ? `line ${line}` : `byte ${grouped(offset)}`}
        </button>
        <FindingMark finding={finding} />
      </span>
    </p>
  );
}

export function Findings({ view }: { view: View }): JSX.Element | null {
  const { findings, moreFindings: more } = view;
  if (findings.length === 0) return null;
  return (
    <section aria-label="Findings">
      <h2>Findings</h2>
      {findings.map((finding, at) => (
        <FindingLine key={at} finding={finding} />
      ))}
      {more > 0 && (
        <p class="quiet">{counted(more, "more finding")}, none graver than these. Export lists them all.</p>
      )}
    </section>
  );
}
