/** A scene's nodes as a tree. Each is known by its position in the core's list. */

import type { ItemView, Look } from "#core";
import { groupBy, range } from "../../../shared/collections";
import { ask } from "../../engine";
import type { Shown } from "../../state/selection";
import { useAnswer } from "../../widgets/hooks";
import { KeptAnswer } from "../../widgets/kept";

/** A node's place in the tree. */
export interface Branch {
  node: number;
  item: ItemView;
  /** With a number, where several have one name. */
  title: string;
  depth: number;
  /** Counted from 1 among its parent's children. */
  rank: number;
  siblings: number;
  /** Its position in `Hierarchy.branches`, and the one after its last descendant's. */
  start: number;
  end: number;
}

function titlesOf(items: ItemView[]): string[] {
  const titles = items.map(({ name }) => name);
  const namesakes = groupBy(range(0, items.length), (node) => items[node]?.kind !== "layer" && titles[node]);
  for (const [name, nodes] of namesakes) {
    if (!name || nodes.length < 2) continue;
    for (const [at, node] of nodes.entries()) titles[node] = `${name} (${at + 1})`;
  }
  return titles;
}

const isLight = ({ item }: Branch): boolean => item.kind === "light";

export class Hierarchy {
  /** Each comes before its descendants, and children are in file order. */
  readonly branches: Branch[] = [];
  readonly #byNode = new Map<number, Branch>();

  /** It does not recurse, since a chain of parents may be thousands long. */
  constructor(readonly items: ItemView[]) {
    const children = groupBy(range(0, items.length), (node) => items[node]?.parent);
    const titles = titlesOf(items);
    const waiting: Branch[] = [];
    const queueChildren = (parent: number | undefined, depth: number): void => {
      const nodes = children.get(parent) ?? [];
      for (const [at, node] of [...nodes.entries()].reverse()) {
        const item = items[node] as ItemView;
        waiting.push({
          node,
          item,
          title: titles[node] ?? "",
          depth,
          rank: at + 1,
          siblings: nodes.length,
          start: 0,
          end: 0,
        });
      }
    };
    queueChildren(undefined, 0);
    for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
      branch.start = this.branches.length;
      branch.end = this.branches.push(branch);
      this.#byNode.set(branch.node, branch);
      queueChildren(branch.node, branch.depth + 1);
    }
    for (const branch of this.branches.toReversed()) {
      const parent = this.parentOf(branch);
      if (parent) parent.end = Math.max(parent.end, branch.end);
    }
  }

  at(node: number | undefined): Branch | undefined {
    return this.#byNode.get(node ?? -1);
  }

  parentOf({ item }: Branch): Branch | undefined {
    return this.at(item.parent);
  }

  /** The nearest first. */
  ancestorsOf(branch: Branch): number[] {
    const nodes = [];
    for (let above = this.parentOf(branch); above; above = this.parentOf(above)) nodes.push(above.node);
    return nodes;
  }

  /** A branch's node, and all that move with it. */
  nodesOf({ start, end }: Branch): number[] {
    return this.branches.slice(start, end).map(({ node }) => node);
  }

  /** What must be hidden to leave a branch alone: for a light the other lights, and otherwise all but the lights. */
  nodesBeside(branch: Branch): number[] {
    const others = this.branches.toSpliced(branch.start, branch.end - branch.start);
    return others.filter((other) => isLight(other) === isLight(branch)).map(({ node }) => node);
  }

  /** The branches that are within none of those that are closed. */
  rows(closed: Set<number>): Branch[] {
    const rows = [];
    for (let branch = this.branches[0]; branch; ) {
      rows.push(branch);
      branch = this.branches[closed.has(branch.node) ? branch.end : branch.start + 1];
    }
    return rows;
  }
}

export const hasChildren = ({ start, end }: Branch): boolean => end > start + 1;

/** The tree and the picture both need them, and there may be thousands. */
const kept = new KeptAnswer<Hierarchy>();

/** The shaping makes no difference to them, but the core keeps one model, which another would put out. */
function hierarchyOf(path: string, { shaping }: Look, revision: number): Promise<Hierarchy> {
  return kept.get([path, revision], async () => new Hierarchy(await ask("items", { path }, { shaping })));
}

/** Never another scene's. */
export function useHierarchy({ view, look, revision }: Shown): Hierarchy | undefined {
  const { path } = view.row.address;
  const question = async () => ({ path, hierarchy: await hierarchyOf(path, look, revision) });
  const { value } = useAnswer(question, [path, revision]);
  return value?.path === path ? value.hierarchy : undefined;
}
