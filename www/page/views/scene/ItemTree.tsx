import type { JSX } from "preact";
import { useId, useLayoutEffect, useMemo } from "preact/hooks";
import type { ItemView } from "#core";
import { Virtual } from "../../lists/Virtual";
import { touchable } from "../../shell/screen";
import { useFoldedRows } from "../../state/switches";
import { endRun, type Move, open } from "../../state/view";
import { plain } from "../../text";
import { cursorAfter, hasModifier } from "../../widgets/keyboard";
import { Mark } from "../../widgets/marks";
import { toggleHidden, toggleSolo, visit } from "./actions";
import { type Branch, type Hierarchy, hasChildren } from "./hierarchy";

/** Deeper rows are indented no further, so that their names keep some room. */
const MOST_INDENTS = 10;

const ACTIONS: Record<string, (hierarchy: Hierarchy, branch: Branch) => void> = {
  Enter: visit,
  x: toggleHidden,
  i: toggleSolo,
};

function ItemMarks({ item: { isMissing, hasUnapplied } }: { item: ItemView }): JSX.Element {
  return (
    <>
      {hasUnapplied && <Mark tone="warning" label="something is not applied" />}
      {isMissing && <Mark tone="error" label="missing object" />}
    </>
  );
}

interface Props {
  path: string;
  hierarchy: Hierarchy;
  /** The branch that the keys act on. */
  current: Branch | undefined;
  onReach(branch: Branch): void;
  hidden: Set<number>;
}

export function ItemTree({ path, hierarchy, current, onReach, hidden }: Props): JSX.Element {
  const id = useId();
  const rowHeight = touchable(24);
  const [closed, setClosed] = useFoldedRows("item");
  const rows = useMemo(() => hierarchy.rows(closed), [hierarchy, closed]);
  const cursor = current ? rows.indexOf(current) : -1;
  const reveal = useMemo(() => (cursor < 0 ? undefined : { row: cursor }), [current?.node, cursor < 0]);

  const expand = (nodes: number[]): void => {
    const opened = new Set(nodes);
    setClosed(new Set([...closed].filter((node) => !opened.has(node))));
  };
  const toggle = ({ node }: Branch): void =>
    closed.has(node) ? expand([node]) : setClosed(new Set([...closed, node]));
  useLayoutEffect(() => {
    if (current && cursor < 0) expand(hierarchy.ancestorsOf(current));
  }, [current?.node]);

  const select = (branch: Branch | undefined, move?: Move): void => {
    if (!branch) return;
    onReach(branch);
    open({ path, part: branch.item.part }, move);
  };
  const browse = (branch: Branch | undefined): void => select(branch, { run: "browsing" });
  const goSideways = (branch: Branch, isInward: boolean): void => {
    const wouldFold = hasChildren(branch) && closed.has(branch.node) === isInward;
    if (wouldFold) toggle(branch);
    else if (!isInward) browse(hierarchy.parentOf(branch));
    else if (hasChildren(branch)) browse(rows[cursor + 1]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event)) return;
    const next = cursorAfter(event.key, cursor, rows.length);
    const act = ACTIONS[event.key];
    const isSideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (next !== undefined) browse(rows[next]);
    else if (current && isSideways) goSideways(current, event.key === "ArrowRight");
    else if (current && act) act(hierarchy, current);
    else return;
    event.preventDefault();
  };

  const drawRow = (branch: Branch): JSX.Element => {
    const { node, item, depth } = branch;
    const isHidden = hidden.has(node);
    const isOpen = hasChildren(branch) ? !closed.has(node) : undefined;
    const onClick = ({ target, detail }: MouseEvent): void => {
      const pressed = (target as Element).classList;
      if (pressed.contains("twisty") && hasChildren(branch)) toggle(branch);
      else if (pressed.contains("shown")) toggleHidden(hierarchy, branch);
      else if (detail === 2) visit(hierarchy, branch);
      else select(branch);
    };
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree keeps the focus and takes the keys
      <div
        key={node}
        id={`${id}-${node}`}
        role="treeitem"
        class={isHidden ? "branch off" : "branch"}
        aria-level={depth + 1}
        aria-posinset={branch.rank}
        aria-setsize={branch.siblings}
        aria-expanded={isOpen}
        aria-selected={branch === current}
        style={{ "--depth": Math.min(depth, MOST_INDENTS) }}
        onClick={onClick}
      >
        <span class="twisty tag" aria-hidden="true">
          {isOpen !== undefined && (isOpen ? "▼" : "▶")}
        </span>
        <span class="name">{plain(branch.title)}</span>
        <span class="tag grow"> {item.kind !== "item" && item.kind} </span>
        <ItemMarks item={item} />
        <span class="shown" title={isHidden ? "Show" : "Hide"} aria-hidden="true" />
        {isHidden && <span class="unseen"> hidden</span>}
      </div>
    );
  };

  return (
    <Virtual
      class="branches"
      role="tree"
      tabIndex={0}
      aria-label="Items"
      active={current && { row: cursor, id: `${id}-${current.node}` }}
      style={{ height: `${rows.length * rowHeight}px` }}
      count={rows.length}
      rowHeight={rowHeight}
      reveal={reveal}
      onKeyDown={onKeyDown}
      onBlur={() => endRun("browsing")}
    >
      {(first, end) => rows.slice(first, end).map(drawRow)}
    </Virtual>
  );
}
