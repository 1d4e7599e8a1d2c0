import type { JSX, RefObject } from "preact";
import type { Fact } from "#core";
import { plain } from "../text";
import { Chip } from "../widgets/controls";
import { useIsVisible } from "../widgets/hooks";

/** A trace of which less than its first lines are on screen counts as out of sight. */
const MARGIN = "0px 0px -60px";

interface Props {
  trace: RefObject<HTMLElement | null>;
  result: Fact | undefined;
}

/** On a narrow screen a trace lies far below its picture. While it is out of sight, this gives its result and leads to it. */
export function TracePeek({ trace, result }: Props): JSX.Element | null {
  const isInSight = useIsVisible(trace, MARGIN);
  if (isInSight) return null;
  const reveal = (): void => {
    trace.current?.closest<HTMLElement>(".details")?.focus({ preventScroll: true });
    trace.current?.scrollIntoView();
  };
  return (
    <button type="button" class="row peek" onClick={reveal}>
      {result?.colour && <Chip colour={result.colour} />}
      <span class="name grow mono">{plain(result?.value ?? "")} </span>
      Read the trace
    </button>
  );
}
