import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { diffWith } from "../../engine/other";
import { revision } from "../../state/catalog";
import { chooseOtherArchive, isChoosingArchive, type OtherArchive, otherArchive } from "../../state/diff";
import { type DiffState, go } from "../../state/view";
import { plain } from "../../text";
import { Heading } from "../../widgets/Heading";
import { useAnswer } from "../../widgets/hooks";
import { KeptAnswer } from "../../widgets/kept";
import { Chooser } from "./Chooser";
import { Detail } from "./Detail";
import { DifferenceList } from "./DifferenceList";
import { type Difference, differencesOf, narrowed } from "./differences";
import { type Sides, sidesOf } from "./sides";

interface Outcome {
  summary: string;
  differences: Difference[];
  sides: Sides;
}

/** Each archive's last outcome is kept, so that coming back to it reads nothing. */
const outcomes = new WeakMap<OtherArchive, KeptAnswer<Outcome>>();

async function findOutcome(archive: OtherArchive, isSwapped: boolean): Promise<Outcome> {
  const diff = await diffWith(archive, isSwapped);
  const sides = sidesOf(archive, isSwapped, diff.roots);
  return { summary: diff.summary, differences: differencesOf(diff), sides };
}

function outcomeOf(archive: OtherArchive, isSwapped: boolean): Promise<Outcome> {
  const kept = outcomes.get(archive) ?? new KeptAnswer<Outcome>();
  outcomes.set(archive, kept);
  return kept.get([isSwapped, revision.peek()], () => findOutcome(archive, isSwapped));
}

function Titlebar({ archive, isSwapped }: { archive: OtherArchive; isSwapped: boolean }): JSX.Element {
  const names = ["the open files", plain(archive.name)];
  const [older, newer] = isSwapped ? names.reverse() : names;
  return (
    <div class="titlebar">
      <Heading>Two archives</Heading>
      <span class="quiet grow note">
        Old: {older}. New: {newer}.
      </span>
      <button type="button" onClick={() => go({ diff: { isSwapped: !isSwapped || undefined } })}>
        Swap old and new
      </button>
      <button type="button" onClick={chooseOtherArchive}>
        With another
      </button>
      <button type="button" onClick={() => go({})}>
        Done
      </button>
    </div>
  );
}

function Failure({ problem, onRetry }: { problem: string; onRetry(): void }): JSX.Element {
  return (
    <div class="placeholder removed">
      <p role="alert">The archives were not compared. {plain(problem)}</p>
      <div class="row">
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      </div>
    </div>
  );
}

function Compared({ archive, state }: { archive: OtherArchive; state: DiffState }): JSX.Element {
  const { isSwapped = false, group, text, opened } = state;
  const [tries, setTries] = useState(0);
  const answer = useAnswer(() => outcomeOf(archive, isSwapped), [archive, isSwapped, revision.value, tries]);
  const outcome = answer.isStale ? undefined : answer.value;
  const rows = useMemo(() => narrowed(outcome?.differences ?? [], group, text), [outcome, group, text]);

  const position = opened === undefined ? -1 : rows.findIndex(({ key }) => key === opened);
  if (outcome && position >= 0) return <Detail rows={rows} position={position} sides={outcome.sides} />;
  return (
    <div class="screen diff">
      <Titlebar archive={archive} isSwapped={isSwapped} />
      {outcome && <DifferenceList summary={outcome.summary} all={outcome.differences} {...{ rows, state }} />}
      {answer.isStale && (
        <p class="placeholder" role="status">
          Comparing…
        </p>
      )}
      {!answer.isStale && answer.problem && (
        <Failure problem={answer.problem} onRetry={() => setTries(tries + 1)} />
      )}
    </div>
  );
}

/** The open files beside another archive. */
export function DiffScreen({ state }: { state: DiffState }): JSX.Element {
  const archive = otherArchive.value;
  return archive && !isChoosingArchive.value ? <Compared archive={archive} state={state} /> : <Chooser />;
}
