import type { JSX } from "preact";
import type { Address, ChangedFile } from "#core";
import { showDiff } from "../../state/diff";
import { open } from "../../state/view";
import { grouped, plain } from "../../text";
import { Heading } from "../../widgets/Heading";
import { Differences } from "../compare/Compare";
import { Comparing } from "../compare/comparer";
import { type Difference, GROUPS } from "./differences";
import { ChainPanel, FilePanel } from "./panels";
import type { Side, Sides } from "./sides";

function ChangedFileBody({ file: { paths }, sides }: { file: ChangedFile; sides: Sides }): JSX.Element {
  return (
    <Comparing.Provider value={sides.comparer}>
      <Differences
        left={sides.old.locate({ path: paths.old })}
        right={sides.new.locate({ path: paths.new })}
      />
    </Comparing.Provider>
  );
}

function Body({ difference, sides }: { difference: Difference; sides: Sides }): JSX.Element {
  switch (difference.group) {
    case "unreadable":
      return <p class="placeholder">{plain(difference.note ?? "")}</p>;
    case "added":
      return <FilePanel side={sides.new} path={difference.name} />;
    case "removed":
      return <FilePanel side={sides.old} path={difference.name} />;
    case "changed":
      return <ChangedFileBody file={difference.file} sides={sides} />;
    default:
      return (
        <section class="diff-panels" aria-label="The chain in each archive" tabIndex={0}>
          <ChainPanel side={sides.old} start={difference.chain.starts.old} status={difference.chain.from} />
          <ChainPanel side={sides.new} start={difference.chain.starts.new} status={difference.chain.to} />
        </section>
      );
  }
}

/** What a difference is about in one archive, if that has it. */
function subjectIn({ age }: Side, difference: Difference): Address | undefined {
  if ("chain" in difference) return difference.chain.starts[age];
  if ("file" in difference) return { path: difference.file.paths[age] };
  const isOnlyHere = difference.group === (age === "old" ? "removed" : "added");
  return isOnlyHere ? { path: difference.name } : undefined;
}

interface Props {
  rows: Difference[];
  position: number;
  sides: Sides;
}

/** One difference, with both of its sides. */
export function Detail({ rows, position, sides }: Props): JSX.Element {
  const difference = rows[position] as Difference;
  const openSide = sides.old.isOpen ? sides.old : sides.new;
  const subject = subjectIn(openSide, difference);
  // Going round keeps both buttons, and so the focus, at either end.
  const step = (distance: number): void => {
    const cursor = (position + distance + rows.length) % rows.length;
    showDiff({ cursor, opened: rows[cursor]?.key });
  };
  return (
    <div class="screen comparison diff-detail">
      <div class="titlebar">
        <Heading>{plain(difference.name)}</Heading>
        <span class="quiet grow note">
          {GROUPS[difference.group].fate}, {grouped(position + 1)} of {grouped(rows.length)}
        </span>
        <button type="button" onClick={() => showDiff({ opened: undefined, cursor: position })}>
          Show all
        </button>
        <button type="button" disabled={rows.length < 2} onClick={() => step(-1)}>
          Previous
        </button>
        <button type="button" disabled={rows.length < 2} onClick={() => step(1)}>
          Next
        </button>
        {subject && (
          <button type="button" onClick={() => open(openSide.locate(subject))}>
            Inspect {openSide.age}
          </button>
        )}
      </div>
      <Body key={difference.key} difference={difference} sides={sides} />
    </div>
  );
}
