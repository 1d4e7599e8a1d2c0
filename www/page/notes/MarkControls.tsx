/** The controls that make a mark, and the one that lists what has it. */

import type { JSX } from "preact";
import type { Finding, Mark, Row } from "#core";
import { showAllFiles } from "../state/list";
import { list } from "../state/view";
import { spaced } from "../text";
import { type Option, Select } from "../widgets/controls";
import { listMarked, MARK_LABELS, MARKS } from "./marks";
import { markingOf, openQuestion } from "./questions";
import { MarkSign, Note } from "./Signs";
import { workspace } from "./workspace";

function Label({ mark }: { mark: Mark | undefined }): JSX.Element {
  if (!mark) return <>Mark</>;
  return (
    <>
      <MarkSign mark={mark} /> {MARK_LABELS[mark]}
    </>
  );
}

export function MarkButton({ row }: { row: Row }): JSX.Element {
  return (
    <button type="button" aria-haspopup="dialog" onClick={() => openQuestion(markingOf(row))}>
      <Label mark={row.remark?.mark} />
    </button>
  );
}

export function FindingMark({ finding }: { finding: Finding }): JSX.Element {
  const { code, remark } = finding;
  const mark = (): void =>
    openQuestion({ type: "mark", on: finding, name: `the finding “${spaced(code)}”`, remark });
  return (
    <>
      <button type="button" class="link finding-mark" aria-haspopup="dialog" onClick={mark}>
        <Label mark={remark?.mark} />
      </button>
      <Note remark={remark} />
    </>
  );
}

const OPTIONS: Option<Mark | "">[] = [
  ["", "Any or none"],
  ...MARKS.map((mark): Option<Mark> => [mark, MARK_LABELS[mark]]),
];

export function MarkFilter(): JSX.Element | null {
  if (workspace.value.marks.length === 0) return null;
  return (
    <Select
      label="Marked"
      options={OPTIONS}
      value={list.value.filter?.query.mark}
      onChange={(mark) => (mark ? listMarked(mark) : showAllFiles())}
    />
  );
}
