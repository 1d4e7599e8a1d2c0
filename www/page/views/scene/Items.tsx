import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Shown } from "../../state/selection";
import { address, adjust, open } from "../../state/view";
import { grouped } from "../../text";
import { Toggle } from "../../widgets/controls";
import { isAlone, toggleHidden, toggleSolo, visit } from "./actions";
import { type Branch, type Hierarchy, useHierarchy } from "./hierarchy";
import { ItemTree } from "./ItemTree";

interface ActionProps {
  hierarchy: Hierarchy;
  branch: Branch;
  hidden: Set<number>;
}

function Actions({ hierarchy, branch, hidden }: ActionProps): JSX.Element {
  return (
    <>
      <Toggle
        label="Hide this item"
        isOn={hidden.has(branch.node)}
        onChange={() => toggleHidden(hierarchy, branch)}
      >
        Hide
      </Toggle>
      <Toggle
        label="Solo this item"
        isOn={isAlone(hierarchy, branch, hidden)}
        onChange={() => toggleSolo(hierarchy, branch)}
      >
        Solo
      </Toggle>
      <button type="button" onClick={() => visit(hierarchy, branch)}>
        {branch.item.kind === "camera" ? "Look through" : "Look at"}
      </button>
    </>
  );
}

/** A scene's tree of items, with what can be done to the selected one. */
export function Items(props: Shown & { selected: number | undefined }): JSX.Element {
  const { view, look, selected } = props;
  const { path } = view.row.address;
  const hierarchy = useHierarchy(props);
  const hidden = useMemo(() => new Set(look.hiddenLayers), [look.hiddenLayers]);
  // The keys do not wait for the core, and may rest on a layer, which opens its item.
  const [reachedNode, setReachedNode] = useState<number | undefined>(undefined);
  const reached = hierarchy?.at(reachedNode);
  const isOnReached = reached !== undefined && reached.item.part === address.value?.part;
  const current = isOnReached ? reached : hierarchy?.at(selected);
  return (
    <section class="items" aria-label="Scene">
      <div class="row">
        <h2>Items</h2>
        <span class="grow">
          {hidden.size > 0 && (
            <button type="button" class="link small" onClick={() => adjust({ hiddenLayers: undefined })}>
              Show {grouped(hidden.size)} hidden
            </button>
          )}
        </span>
        {current && (
          <button type="button" class="link small" onClick={() => open({ path, part: "" })}>
            Select none
          </button>
        )}
      </div>
      {hierarchy && hierarchy.items.length > 0 && (
        <ItemTree
          key={path}
          {...{ path, hierarchy, current, hidden }}
          onReach={({ node }) => setReachedNode(node)}
        />
      )}
      {hierarchy && current && (
        <div class="row">
          <Actions {...{ hierarchy, hidden }} branch={current} />
        </div>
      )}
    </section>
  );
}
