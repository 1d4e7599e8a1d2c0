/** What is laid over a scene's picture. None of it is in the picture itself, so traces and exports stay true. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ItemView } from "#core";
import { range } from "../../../shared/collections";
import { INSTANCE_FLOATS, isVisible } from "../../../shared/instances";
import type { Frame } from "../../../shared/painting";
import { percent } from "../../numbers";
import { orbit, type Vector } from "../../state/view";
import { plain } from "../../text";
import { drawnFrame, sceneCamera } from "../../viewer/orbit";
import { type Place, Projection } from "../../viewer/projection";
import { along, between } from "../../viewer/vectors";
import { cornersOf, middleOf } from "./places";

/** The share of each edge of the selected item's box that is drawn, from either corner. */
const BRACKET = 0.2;
/** Labels that are nearer to one another than this, in CSS pixels, are one. */
const LABEL_WIDTH = 130;
const LABEL_HEIGHT = 22;

const styleAt = ([across, down]: Place): Record<string, string> => ({
  left: percent(across),
  top: percent(down),
});
const isInPicture = (place: Place): boolean => place.every((share) => share >= 0 && share <= 1);

/** Dims what is outside the frame of the scene's camera. */
function Mask({ projection }: { projection: Projection }): JSX.Element {
  const [across, down] = projection.frame;
  return <div class="mask" style={{ width: percent(across), height: percent(down) }} />;
}

function bracketsOf(corners: Vector[], projection: Projection): string {
  const strokes = [];
  for (const [bits, corner] of corners.entries()) {
    for (const axis of [1, 2, 4]) {
      const edge = between(corner, corners[bits ^ axis] ?? corner);
      const line = projection.lineOf(corner, along(corner, edge, BRACKET));
      if (line) strokes.push(`M${line.join("L")}`);
    }
  }
  return strokes.join("");
}

interface Seen {
  items: ItemView[];
  frame: Frame;
  projection: Projection;
}

function Selected({ items, frame, projection, node }: Seen & { node: number }): JSX.Element | null {
  const item = items[node];
  if (!item) return null;
  const brackets = bracketsOf(cornersOf(item, node, frame.instances), projection);
  const place = item.extent ? undefined : projection.placeOf(middleOf(item, node, frame.instances));
  return (
    <>
      <svg class="brackets" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path class="shadow" d={brackets} />
        <path d={brackets} />
      </svg>
      {place && (
        <span class="locator" style={styleAt(place)}>
          {plain(item.name)}
        </span>
      )}
    </>
  );
}

interface Label {
  place: Place;
  name: string;
  count: number;
}

function labelsOf({ items, frame, projection }: Seen, nodes: number[]): Label[] {
  const [width, height] = frame.size;
  const columns = width / frame.pixelRatio / LABEL_WIDTH;
  const rows = height / frame.pixelRatio / LABEL_HEIGHT;
  const isNear = (a: Place, b: Place): boolean =>
    Math.abs(a[0] - b[0]) * columns < 1 && Math.abs(a[1] - b[1]) * rows < 1;
  const labels: Label[] = [];
  for (const node of nodes) {
    const item = items[node] as ItemView;
    const middle = projection.placeOf(middleOf(item, node, frame.instances));
    if (!middle || !isInPicture(middle) || !isVisible(frame.instances, node)) continue;
    const corners = cornersOf(item, node, frame.instances);
    const top = Math.min(...corners.map((corner) => projection.placeOf(corner)?.[1] ?? 0));
    // It stands on its box, unless that reaches to the picture's edge.
    const place: Place = top * rows > 2 ? [middle[0], top] : middle;
    const neighbour = labels.find((label) => isNear(label.place, place));
    if (neighbour) neighbour.count++;
    else labels.push({ place, name: item.name, count: 1 });
  }
  return labels;
}

function Missing(seen: Seen): JSX.Element {
  const { items } = seen;
  const { hiddenLayers } = seen.frame;
  const nodes = useMemo(() => {
    const hidden = new Set(hiddenLayers);
    return range(0, items.length).filter((node) => items[node]?.isMissing && !hidden.has(node));
  }, [items, hiddenLayers]);
  return (
    <>
      {labelsOf(seen, nodes).map(({ place, name, count }, at) => (
        <span key={at} class="absent" style={styleAt(place)}>
          <span class="name">✕ {plain(name)}</span>
          {count > 1 && ` +${count - 1}`}
        </span>
      ))}
    </>
  );
}

interface Props {
  items: ItemView[] | undefined;
  selected: number | undefined;
}

export function Guides({ items, selected }: Props): JSX.Element | null {
  const frame = drawnFrame.value;
  if (!frame) return null;
  const projection = new Projection(frame.camera);
  const isOfThese = frame.instances.length === INSTANCE_FLOATS * (items?.length ?? -1);
  const seen = items && isOfThese ? { items, frame, projection } : undefined;
  return (
    <div class="guides">
      {!orbit.value && sceneCamera.value && <Mask projection={projection} />}
      {seen && <Missing {...seen} />}
      {seen && selected !== undefined && <Selected {...seen} node={selected} />}
    </div>
  );
}
