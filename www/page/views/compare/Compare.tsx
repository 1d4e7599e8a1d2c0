import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Address, ChangedPicture, View } from "#core";
import { isNarrow } from "../../shell/screen";
import { revision } from "../../state/catalog";
import { useSwitch } from "../../state/switches";
import { dialog, go } from "../../state/view";
import { counted, keyOf, plain } from "../../text";
import { type Option, Select, Toggle } from "../../widgets/controls";
import { Heading } from "../../widgets/Heading";
import { useAnswer } from "../../widgets/hooks";
import { Changes } from "./Changes";
import { Comparing } from "./comparer";
import { Pictures } from "./Pictures";
import { hasPicture, labelOf, type Pair } from "./pair";

const isSliced = ({ body }: View): boolean => body.type === "sheet" && body.takesRamp;

const optionOf = ({ part, name, changed }: ChangedPicture): Option => [
  part,
  `${plain(name)} (${counted(changed, "pixel")})`,
];

/** The slices that differ between two files, with one of them on show. */
function Slices({ left, right, changed }: Pair & { changed: ChangedPicture[] }): JSX.Element {
  const [chosenPart, choose] = useSwitch("comparedSlice", "");
  const chosen = changed.find(({ part }) => part === chosenPart) ?? changed[0];
  if (!chosen) return <p class="tools">No slice has changed.</p>;
  const { part } = chosen;
  return (
    <>
      {isNarrow.value ? (
        <div class="tools">
          <Select label="Changed" options={changed.map(optionOf)} value={part} onChange={choose} />
        </div>
      ) : (
        <fieldset class="tools" aria-label="Changed slices">
          <span class="quiet">Changed</span>
          {changed.map((slice) => (
            <Toggle key={slice.part} isOn={slice === chosen} onChange={() => choose(slice.part)}>
              {plain(slice.name)} <span class="quiet small">({counted(slice.changed, "pixel")})</span>
            </Toggle>
          ))}
        </fieldset>
      )}
      <Pictures left={{ ...left, part }} right={{ ...right, part }} bytesDiffer />
    </>
  );
}

export function Differences({ left, right }: Pair): JSX.Element {
  const { compare, askLeft, askRight } = useContext(Comparing);
  const { value, problem, isStale } = useAnswer(
    () => Promise.all([compare({ left, right }), askLeft("view", left, {}), askRight("view", right, {})]),
    [keyOf(left), keyOf(right), revision.value],
  );
  if (isStale || !value) return <p class="placeholder">{isStale ? "Comparing…" : plain(problem ?? "")}</p>;
  const [comparison, ...views] = value;
  const bytesDiffer = comparison.changes.length > 0;
  return (
    <>
      {views.every(isSliced) && bytesDiffer && <Slices {...{ left, right }} changed={comparison.pictures} />}
      {views.every(hasPicture) && <Pictures {...{ left, right, bytesDiffer }} />}
      <Changes {...{ left, right, comparison }} />
    </>
  );
}

export function Compare({ view, right }: { view: View; right: Address }): JSX.Element {
  const left = view.row.address;
  return (
    <div class="screen comparison">
      <div class="titlebar">
        <Heading key={keyOf(right)}>Compare</Heading>
        <span class="quiet grow note">
          {labelOf(left)} with {labelOf(right)}
        </span>
        <button type="button" onClick={() => (dialog.value = "compare")}>
          With another
        </button>
        <button type="button" onClick={() => go({ address: left })}>
          Done
        </button>
      </div>
      <Differences left={left} right={right} />
    </div>
  );
}
