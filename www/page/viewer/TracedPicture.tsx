import type { JSX } from "preact";
import type { Address, Look } from "#core";
import { ask } from "../engine";
import { hover, type Pixel, pin, pixel } from "../state/view";
import { keyOf, plain } from "../text";
import { useAnswer } from "../widgets/hooks";
import { PixelCanvas } from "./PixelCanvas";
import { UvOverlay, useUvLayout } from "./UvOverlay";
import { ZoomPane } from "./ZoomPane";

function onHover(at: Pixel | undefined): void {
  // With nothing pinned, the last trace stays, so that the pointer can travel to it.
  if (!at && !pixel.value) return;
  if (String(at) !== String(hover.value)) hover.value = at;
}

interface Props {
  address: Address;
  look: Look;
  revision: number;
  /** In place of the size, for a picture that has none of its own. */
  caption?: string | undefined;
}

/** A flat picture on which pointing traces a pixel and clicking pins it. */
export function TracedPicture({ address, look, revision, caption }: Props): JSX.Element {
  const {
    value: pixels,
    problem,
    isStale,
  } = useAnswer(
    () => ask("picture", address, look),
    [keyOf(address), look.reading, look.channel, keyOf(look.ramp), look.shaping?.frame, revision],
  );
  const uvs = useUvLayout(address, look, revision);
  if (!pixels) return <p class="pane placeholder">{plain(problem ?? "Decoding…")}</p>;
  const note = `${pixels.width} × ${pixels.height}${pixels.complete ? "" : ", cut short"}`;
  return (
    <ZoomPane
      width={pixels.width}
      height={pixels.height}
      label="Picture. The arrow keys trace a pixel."
      note={[caption ?? note, plain(uvs.note)].filter(Boolean).join(". ")}
      marked={hover.value ?? pixel.value}
      // The last picture stays until this one is decoded, and a point in it says nothing of this.
      onPoint={(at) => isStale || pin(at)}
      onHover={onHover}
    >
      <PixelCanvas pixels={pixels} />
      {uvs.layout && <UvOverlay layout={uvs.layout} />}
    </ZoomPane>
  );
}
