import type { JSX } from "preact";
import type { Probe } from "#core";
import { toggled } from "../../../shared/collections";
import { folding } from "../../state/switches";
import { adjust, currentLook } from "../../state/view";
import { plain } from "../../text";
import { Chip } from "../../widgets/controls";
import { cssColour, isVisible } from "./colours";
import { SurfaceSteps } from "./SurfaceSteps";

/** What a surface does to the pixel, in a word or two. */
function effectOf({ added, passed }: Probe): string {
  if (!isVisible(passed)) return "opaque";
  const isClear = !isVisible(passed.map((share) => 1 - share));
  if (isClear) return isVisible(added) ? "adds light" : "invisible here";
  const mean = (passed[0] + passed[1] + passed[2]) / passed.length;
  return `lets ${Math.round(100 * mean)}% through`;
}

interface Props {
  /** What the view remembers its folding by. */
  name: string;
  probe: Probe;
  startsOpen: boolean;
  /** In place of its effect. */
  note?: string;
}

/** One of several surfaces in a pixel, which unfolds to its steps. */
export function SurfaceCard({ name, probe, startsOpen, note }: Props): JSX.Element {
  const fold = folding(name, startsOpen);
  const hide = (): void => adjust({ hiddenSurfaces: toggled(currentLook().hiddenSurfaces, probe.position) });
  return (
    <details class="seen" {...fold}>
      <summary>
        <Chip colour={cssColour(probe.added)} /> <strong>{plain(probe.surface)}</strong>{" "}
        {probe.item && `on ${plain(probe.item.name)} `}
        <span class="quiet">{note ?? effectOf(probe)}</span>
      </summary>
      {fold.open && (
        <div>
          <SurfaceSteps probe={probe} />
          <button type="button" class="link" onClick={hide}>
            Hide {plain(probe.surface)}
          </button>
        </div>
      )}
    </details>
  );
}
