import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Address, Fact, View } from "#core";
import { FactValue } from "../details/Facts";
import { ask } from "../engine";
import { RowList } from "../lists/RowList";
import { useRows } from "../lists/rows";
import { revision } from "../state/catalog";
import { dialog, go } from "../state/view";
import { counted, fileName, keyOf, plain } from "../text";
import { PixelCanvas } from "../viewer/PixelCanvas";
import { ZoomPane } from "../viewer/ZoomPane";
import { Segments } from "../widgets/controls";
import { Dialog } from "../widgets/Dialog";
import { useAnswer } from "../widgets/hooks";

interface Pair {
  left: Address;
  right: Address;
}

const label = ({ path, part }: Address): string => plain(part ? `${path} ${part.replace(":", " ")}` : path);

function Pictures({ left, right }: Pair): JSX.Element {
  const [mode, setMode] = useState("swipe");
  const [share, setShare] = useState(50);
  const { value, problem } = useAnswer(
    () => Promise.all([ask("picture", left, {}), ask("picture", right, {}), ask("difference", left, right)]),
    [keyOf(left), keyOf(right), revision.value],
  );
  if (!value) return <p class="placeholder">{problem}</p>;
  const [first, second, { pixels, changed, greatest }] = value;
  const sizes =
    first.width === second.width && first.height === second.height
      ? ""
      : ` The sizes differ: ${first.width} × ${first.height} and ${second.width} × ${second.height}.`;
  const side = (picture: typeof first, clipPath: string): JSX.Element => (
    <div class="swipe" style={{ clipPath }}>
      <div
        style={{
          width: `${(100 * picture.width) / pixels.width}%`,
          height: `${(100 * picture.height) / pixels.height}%`,
        }}
      >
        <PixelCanvas pixels={picture} />
      </div>
    </div>
  );
  return (
    <>
      <div class="tools">
        <Segments
          label="Comparison"
          options={[
            ["swipe", "Swipe"],
            ["difference", "Difference"],
          ]}
          value={mode}
          onChange={setMode}
        />
        {mode === "swipe" && (
          <input
            type="range"
            aria-label="Swipe position"
            value={share}
            onInput={(event) => setShare(event.currentTarget.valueAsNumber)}
          />
        )}
        <span role="status">
          {changed === 0
            ? "The pixels are identical."
            : `Different in ${counted(changed, "pixel")}, by up to ${greatest} of 255.${sizes}`}
        </span>
      </div>
      <div class="panes">
        <ZoomPane
          width={pixels.width}
          height={pixels.height}
          label="Comparison"
          note={
            mode === "swipe"
              ? `Left: ${label(left)}. Right: ${label(right)}.`
              : "Black where they agree; small differences are brightened."
          }
        >
          {mode === "swipe" ? (
            <>
              {side(first, `inset(0 ${100 - share}% 0 0)`)}
              {side(second, `inset(0 0 0 ${share}%)`)}
              <div class="divider" style={{ left: `${share}%` }} />
            </>
          ) : (
            <PixelCanvas pixels={pixels} />
          )}
        </ZoomPane>
      </div>
    </>
  );
}

function Fields({ left, right }: Pair): JSX.Element {
  const { value: changes, problem } = useAnswer(
    () => ask("changes", left.path, right.path),
    [left.path, right.path, revision.value],
  );
  if (!changes?.length)
    return <p class="placeholder">{changes ? "Every described field is the same." : problem}</p>;
  const cell = (fact: Fact | undefined): JSX.Element => (
    <td>
      {fact ? (
        <div class="value">
          <FactValue fact={fact} />
        </div>
      ) : (
        <span class="quiet">absent</span>
      )}
    </td>
  );
  return (
    <div class="sheet">
      <table>
        <thead>
          <tr>
            <th>Part</th>
            <th>Field</th>
            <th>{label(left)}</th>
            <th>{label(right)}</th>
          </tr>
        </thead>
        <tbody>
          {changes.map((change, at) => (
            <tr key={at}>
              <td>
                <span class="quiet">{change.kind}</span> {plain(change.name)}
              </td>
              <td>{plain(change.field)}</td>
              {cell(change.left)}
              {cell(change.right)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const hasFields = ({ body }: View): boolean => body.type === "sheet";

export function Compare({ view, right }: { view: View; right: Address }): JSX.Element {
  const left = view.row.address;
  return (
    <div class="screen">
      <div class="titlebar">
        <h1>Compare</h1>
        <span class="quiet grow note">
          {label(left)} with {label(right)}
        </span>
        <button type="button" onClick={() => go({ address: left })}>
          Done
        </button>
      </div>
      {hasFields(view) ? <Fields {...{ left, right }} /> : <Pictures {...{ left, right }} />}
    </div>
  );
}

/** Starts from files of the same name, since staging copies are what is most often compared. */
export function CompareDialog({ view }: { view: View }): JSX.Element {
  const { address, kind } = view.row;
  const [text, setText] = useState(fileName(address.path).replace(/\.[^.]*$/, ""));
  const query = hasFields(view) ? { kind, text } : { pictures: true, text };
  const compare = (other: Address): void => {
    dialog.value = undefined;
    go({ address, other });
  };
  return (
    <Dialog title={`Compare ${plain(view.row.name)} with…`}>
      <input
        type="search"
        aria-label="Find what to compare with"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="picker">
        <RowList
          label="Candidates"
          query={query}
          rows={useRows(query)}
          current={address}
          onChoose={(row, isBrowsing) => isBrowsing || compare(row.address)}
        />
      </div>
    </Dialog>
  );
}
