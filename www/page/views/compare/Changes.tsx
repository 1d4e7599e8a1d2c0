import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Change, Comparison, Fact } from "#core";
import { FactValue } from "../../details/Facts";
import { counted, plain } from "../../text";
import { Comparing } from "./comparer";
import type { Pair } from "./pair";

function Cell({ fact }: { fact: Fact | undefined }): JSX.Element {
  if (!fact) return <td class="quiet">absent</td>;
  return (
    <td>
      <div class="value">
        <FactValue fact={fact} />
      </div>
      {fact.note && <div class="remark">{plain(fact.note)}</div>}
    </td>
  );
}

function ChangeRow({ change }: { change: Change }): JSX.Element {
  const isNumbered = change.name.startsWith(`${change.kind} `);
  return (
    <tr>
      <td>
        {!isNumbered && <span class="quiet">{change.kind}</span>} {plain(change.name)}
      </td>
      <td>{plain(change.field)}</td>
      <Cell fact={change.left} />
      <Cell fact={change.right} />
    </tr>
  );
}

/** Every field, line and byte that differs. */
export function Changes({ left, right, comparison }: Pair & { comparison: Comparison }): JSX.Element {
  const { changes, unlisted } = comparison;
  const [leftLabel, rightLabel] = useContext(Comparing).labels({ left, right });
  if (changes.length === 0) return <p class="placeholder">The files are the same, byte for byte.</p>;
  return (
    <section class="sheet changes" aria-label="Differences" tabIndex={0}>
      {unlisted > 0 && (
        <p>
          Listed: the first {counted(changes.length, "difference")}. Left out:{" "}
          {counted(unlisted, "difference")}.
        </p>
      )}
      <table>
        <thead>
          <tr>
            <th>Part</th>
            <th>Field</th>
            <th>{leftLabel}</th>
            <th>{rightLabel}</th>
          </tr>
        </thead>
        <tbody>
          {changes.map((change, at) => (
            <ChangeRow key={at} change={change} />
          ))}
        </tbody>
      </table>
    </section>
  );
}
