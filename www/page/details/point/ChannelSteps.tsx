import type { JSX } from "preact";
import type { Address, ChannelProbe, LayerProbe } from "#core";
import { distinct } from "../../../shared/collections";
import { atFrame, currentLook, go, type Pixel } from "../../state/view";
import { decimals, nameOf, plain, spaced } from "../../text";
import { BytesButton } from "../../widgets/controls";
import { Caveats } from "../Caveats";
import { Facts } from "../Facts";
import { colourFact } from "./colours";

/** What a layer is evaluated at, by how many coordinates that has. */
const PLACE_LABELS: Record<number, string> = { 1: "Input", 2: "u, v", 3: "Point" };

function PixelLink({ image, pixel }: { image: Address; pixel: Pixel }): JSX.Element {
  return (
    <button
      type="button"
      class="link"
      onClick={() => go({ address: image, look: atFrame(currentLook()), pixel })}
    >
      Pixel {pixel.join(", ")} of {plain(nameOf(image))}
    </button>
  );
}

function Evaluation({ layer }: { layer: LayerProbe }): JSX.Element {
  const { coordinates, image, pixel, texel, value, opacity, result } = layer;
  const placeLabel = PLACE_LABELS[coordinates.length];
  const place = placeLabel ? [{ label: placeLabel, value: decimals(coordinates) }] : [];
  // The texel's own result is not the layer's, which may be filtered or inverted.
  const steps = texel.map((step) => (step.label === "Result" ? { ...step, label: "Texel" } : step));
  const outcome = [
    colourFact("Value", value),
    { label: "Opacity", value: decimals([opacity]) },
    colourFact("Result", result),
  ];
  return (
    <>
      <Facts facts={[...place, ...steps, ...outcome]} namesFiles />
      {image && pixel && <PixelLink {...{ image, pixel }} />}
    </>
  );
}

function LayerStep({ layer }: { layer: LayerProbe }): JSX.Element {
  const { title, blend, bytes, evaluated, caveats } = layer;
  const marks = distinct(caveats.map(({ fidelity }) => spaced(fidelity)));
  return (
    <li class="layer">
      <div class="row">
        <span class="name grow">
          {plain(title)} <span class="quiet">{[evaluated ? blend : "left out", ...marks].join("; ")}</span>
        </span>
        <BytesButton {...bytes} of={title} />
      </div>
      {evaluated && <Evaluation layer={layer} />}
      <Caveats caveats={caveats.filter(({ fidelity }) => fidelity === "not-evaluated")} file={bytes.file} />
    </li>
  );
}

/** A channel's value, and each layer's part in it from the bottom up. */
export function ChannelSteps({ channel }: { channel: ChannelProbe }): JSX.Element {
  const { label, base, bytes, value, layers } = channel;
  if (layers.length === 0) return <Facts facts={[{ ...colourFact(label, value), ...bytes }]} />;
  return (
    <div class="channel">
      <Facts facts={[colourFact(label, value), { ...colourFact("Starts as", base), ...bytes }]} />
      <ol>
        {layers.map((layer) => (
          <LayerStep key={layer.id} layer={layer} />
        ))}
      </ol>
    </div>
  );
}
