import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Address, Change, Comparison, Fact, Pixels, Query, View } from "#core";
import { fileName } from "../../shared/paths";
import type { Answer } from "../../shared/protocol";
import { FactValue } from "../details/Facts";
import { ask } from "../engine";
import { RowList } from "../lists/RowList";
import { useRows } from "../lists/rows";
import { revision } from "../state/catalog";
import { dialog, go } from "../state/view";
import { counted, keyOf, plain } from "../text";
import { PixelCanvas } from "../viewer/PixelCanvas";
import { ZoomPane } from "../viewer/ZoomPane";
import { Segments } from "../widgets/controls";
import { Dialog } from "../widgets/Dialog";
import { useAnswer } from "../widgets/hooks";

interface Pair {
  left: Address;
  right: Address;
}

type Difference = Answer<"difference">;

const MODES: [id: string, name: string][] = [
  ["swipe", "Swipe"],
  ["difference", "Difference"],
];

const label = ({ path, part }: Address): string => plain(part ? `${path} ${part.replace(":", " ")}` : path);

const sizeOf = ({ width, height }: Pixels): string => `${width} × ${height}`;

function pixelVerdict(first: Pixels, second: Pixels, difference: Difference, bytesDiffer: boolean): string {
  const { changed, greatest } = difference;
  if (changed === 0)
    return bytesDiffer ? "The pixels are identical, but the files differ." : "The pixels are identical.";
  const verdict = `Different in ${counted(changed, "pixel")}, by up to ${greatest} of 255.`;
  if (sizeOf(first) === sizeOf(second)) return verdict;
  return `${verdict} The sizes differ: ${sizeOf(first)} and ${sizeOf(second)}.`;
}

/** One picture of a swipe, in the corner of a frame that holds both. */
function Half({
  picture,
  frame,
  clipPath,
}: {
  picture: Pixels;
  frame: Pixels;
  clipPath: string;
}): JSX.Element {
  const width = `${(100 * picture.width) / frame.width}%`;
  const height = `${(100 * picture.height) / frame.height}%`;
  return (
    <div class="swipe" style={{ clipPath }}>
      <div style={{ width, height }}>
        <PixelCanvas pixels={picture} />
      </div>
    </div>
  );
}

function Pictures({ left, right, bytesDiffer }: Pair & { bytesDiffer: boolean }): JSX.Element {
  const [mode, setMode] = useState("swipe");
  const [share, setShare] = useState(50);
  const { value, problem } = useAnswer(
    () => Promise.all([ask("picture", left, {}), ask("picture", right, {}), ask("difference", left, right)]),
    [keyOf(left), keyOf(right), revision.value],
  );
  if (!value) return <p class="placeholder">{problem}</p>;
  const [first, second, difference] = value;
  const frame = difference.pixels;
  const note =
    mode === "swipe"
      ? `Left: ${label(left)}. Right: ${label(right)}.`
      : "Black where they agree; small differences are brightened.";
  return (
    <>
      <div class="tools">
        <Segments label="Comparison" options={MODES} value={mode} onChange={setMode} />
        {mode === "swipe" && (
          <input
            type="range"
            aria-label="Swipe position"
            value={share}
            onInput={(event) => setShare(event.currentTarget.valueAsNumber)}
          />
        )}
        <span role="status">{pixelVerdict(first, second, difference, bytesDiffer)}</span>
      </div>
      <div class="panes">
        <ZoomPane width={frame.width} height={frame.height} label="Comparison" note={note}>
          {mode === "swipe" ? (
            <>
              <Half picture={first} frame={frame} clipPath={`inset(0 ${100 - share}% 0 0)`} />
              <Half picture={second} frame={frame} clipPath={`inset(0 0 0 ${share}%)`} />
              <div class="divider" style={{ left: `${share}%` }} />
            </>
          ) : (
            <PixelCanvas pixels={frame} />
          )}
        </ZoomPane>
      </div>
    </>
  );
}

function Cell({ fact }: { fact: Fact | undefined }): JSX.Element {
  if (!fact) return <td class="quiet">absent</td>;
  return (
    <td>
      <div class="value">
        <FactValue fact={fact} />
      </div>
    </td>
  );
}

function ChangeRow({ change }: { change: Change }): JSX.Element {
  return (
    <tr>
      <td>
        <span class="quiet">{change.kind}</span> {plain(change.name)}
      </td>
      <td>{plain(change.field)}</td>
      <Cell fact={change.left} />
      <Cell fact={change.right} />
    </tr>
  );
}

function Changes({ left, right, comparison }: Pair & { comparison: Comparison }): JSX.Element {
  const { changes, unlisted } = comparison;
  if (changes.length === 0) return <p class="placeholder">The files are the same, byte for byte.</p>;
  return (
    <section class="sheet" aria-label="Differences">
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
            <th>{label(left)}</th>
            <th>{label(right)}</th>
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

const hasPicture = ({ body }: View): boolean => body.type !== "sheet";

/** A model is compared whole, whichever of its surfaces is selected. */
const subjectOf = ({ body, row }: View): Address =>
  body.type === "object" ? { path: row.address.path } : row.address;

/** A model or a library is compared with files of its kind, and a picture with any picture. */
function candidatesFor({ body, row }: View, text: string): Query {
  if (body.type === "object") return { kind: body.kind, text };
  return body.type === "sheet" ? { kind: row.kind, text } : { pictures: true, text };
}

function Differences({ view, right }: { view: View; right: Address }): JSX.Element {
  const left = view.row.address;
  const { value: comparison, problem } = useAnswer(
    () => ask("compare", left, right),
    [keyOf(left), keyOf(right), revision.value],
  );
  if (!comparison) return <p class="placeholder">{problem}</p>;
  return (
    <>
      {hasPicture(view) && <Pictures left={left} right={right} bytesDiffer={comparison.changes.length > 0} />}
      <Changes left={left} right={right} comparison={comparison} />
    </>
  );
}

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
      <Differences view={view} right={right} />
    </div>
  );
}

/** Starts from files of the same name, since staging copies are what is most often compared. */
export function CompareDialog({ view }: { view: View }): JSX.Element {
  const address = subjectOf(view);
  const [text, setText] = useState(fileName(address.path).replace(/\.[^.]*$/, ""));
  const query = candidatesFor(view, text);
  const compare = (other: Address): void => {
    dialog.value = undefined;
    go({ address, other });
  };
  return (
    <Dialog title={`Compare ${plain(address.part ? view.row.name : fileName(address.path))} with…`}>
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
