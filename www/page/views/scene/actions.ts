/** What can be done to an item of the scene on screen. */

import { batch } from "@preact/signals";
import { adjust, currentLook, orbit } from "../../state/view";
import { drawnFrame, lookAt } from "../../viewer/orbit";
import type { Branch, Hierarchy } from "./hierarchy";
import { sphereAround } from "./places";

/** Hides or shows it, with all that moves with it. */
export function toggleHidden(hierarchy: Hierarchy, branch: Branch): void {
  const hidden = new Set(currentLook().hiddenLayers);
  const wasHidden = hidden.has(branch.node);
  for (const node of hierarchy.nodesOf(branch)) {
    if (wasHidden) hidden.delete(node);
    else hidden.add(node);
  }
  adjust({ hiddenLayers: [...hidden] });
}

export function isAlone(hierarchy: Hierarchy, branch: Branch, hidden: Set<number>): boolean {
  const others = hierarchy.nodesBeside(branch);
  return hidden.size > 0 && hidden.size === others.length && others.every((node) => hidden.has(node));
}

/** Shows only it and what moves with it, or if that is so, everything. */
export function toggleSolo(hierarchy: Hierarchy, branch: Branch): void {
  const wasAlone = isAlone(hierarchy, branch, new Set(currentLook().hiddenLayers));
  adjust({ hiddenLayers: wasAlone ? undefined : hierarchy.nodesBeside(branch) });
}

/** `camera` is a position among the scene's cameras. */
export function lookThrough(camera: number): void {
  batch(() => {
    orbit.value = undefined;
    adjust({ camera });
  });
}

/** Brings it into the picture with all that moves with it. A camera is looked through instead. */
export function visit(hierarchy: Hierarchy, branch: Branch): void {
  const instances = drawnFrame.value?.instances;
  if (branch.item.kind === "camera") {
    const cameras = hierarchy.items.filter(({ kind }) => kind === "camera");
    lookThrough(cameras.indexOf(branch.item));
  } else if (instances) {
    const { centre, radius } = sphereAround(hierarchy.items, hierarchy.nodesOf(branch), instances);
    if (Number.isFinite(radius)) lookAt(centre, radius);
  }
}
