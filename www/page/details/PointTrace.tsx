import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ChannelProbe, Fact, LayerProbe, Look, Probe } from "#core";
import { ask } from "../engine";
import { copyText } from "../state/notices";
import { go, open, spot } from "../state/view";
import { decimals, fileName, keyOf, plain, spaced } from "../text";
import { camera } from "../viewer/orbit";
import { useAnswer } from "../widgets/hooks";
import { Facts } from "./Facts";

function valued(label: string, numbers: number[]): Fact {
  const [red = 0, green = red, blue = red] = numbers;
  return { label, value: decimals(numbers), colour: `color(srgb ${red} ${green} ${blue})` };
}

function LayerStep({ layer }: { layer: LayerProbe }): JSX.Element {
  const { type, title, blend, evaluated, coordinates, image, pixel, value, opacity, result, caveats } = layer;
  const where = { label: { IMAP: "u, v", PROC: "Point" }[type] ?? "Input", value: decimals(coordinates) };
  const marks = [...new Set(caveats.map(({ fidelity }) => spaced(fidelity)))];
  return (
    <li class="layer">
      <span class="name">
        {plain(title)} <span class="quiet">{[evaluated ? blend : "left out", ...marks].join("; ")}</span>
      </span>
      {evaluated && (
        <Facts
          facts={[
            where,
            valued("Value", value),
            { label: "Opacity", value: decimals([opacity]) },
            valued("Result", result),
          ]}
        />
      )}
      {evaluated && image && pixel && (
        <button type="button" class="link" onClick={() => go({ address: image, pixel })}>
          Pixel {pixel.join(", ")} of {plain(fileName(image.path))}
        </button>
      )}
    </li>
  );
}

function ChannelSteps({ channel: { label, base, value, layers } }: { channel: ChannelProbe }): JSX.Element {
  return (
    <div class="channel">
      <Facts facts={[valued(label, value), ...(layers.length > 0 ? [valued("Starts as", base)] : [])]} />
      {layers.length > 0 && (
        <ol>
          {layers.map((layer) => (
            <LayerStep key={layer.id} layer={layer} />
          ))}
        </ol>
      )}
    </div>
  );
}

/** The command that prints the same trace. The path is quoted so that a shell takes it as text. */
function commandFor(path: string, { polygon, at, camera: { eye, target, light, aspect } }: Probe): string {
  const vectors = Object.entries({ at, eye, target, light }).map(
    ([name, vector]) => `--${name}=${vector?.map((part) => Number(part.toPrecision(7)))}`,
  );
  return `texeltrace probe './${plain(path).replaceAll("'", "'\\''")}' --polygon ${polygon} ${vectors.join(" ")} --aspect ${aspect?.toFixed(4)}`;
}

export function PointTrace({
  path,
  look,
  revision,
}: {
  path: string;
  look: Look;
  revision: number;
}): JSX.Element {
  const [at, view] = [spot.value, camera.value];
  const { value, problem } = useAnswer(
    async () => at && view && ask("probe", path, look, at, view),
    [path, look, at, view, revision],
  );
  const probe = at && value?.address.path === path ? value : undefined;
  // The stack below follows the surface that was clicked.
  useEffect(() => probe && open(probe.address, { replace: true }), [keyOf(probe?.address), probe?.polygon]);
  if (!probe)
    return (
      <section class="trace">
        <h2>Point trace</h2>
        <p class="quiet">{plain(problem ?? "Click the model to read how a point came to be.")}</p>
      </section>
    );
  const channels = Object.values(probe.channels).filter(
    ({ id, layers }) => id === "COLR" || layers.length > 0,
  );
  const copy = (): void => copyText(commandFor(path, probe), "It could not be copied.");
  return (
    <section class="trace" aria-label="Point trace">
      <div class="row">
        <h2 class="grow">Point trace</h2>
        <button
          type="button"
          class="bare"
          aria-label="Clear the trace"
          onClick={() => (spot.value = undefined)}
        >
          ✕
        </button>
      </div>
      <Facts
        facts={[
          { label: "Surface", value: `${probe.surface}, polygon ${probe.polygon}` },
          { label: "Point", value: decimals(probe.at) },
          { label: "Normal", value: decimals(probe.normal) },
        ]}
      />
      {channels.map((channel) => (
        <ChannelSteps key={channel.id} channel={channel} />
      ))}
      <button type="button" class="link" onClick={copy}>
        Copy as a probe command
      </button>
    </section>
  );
}
