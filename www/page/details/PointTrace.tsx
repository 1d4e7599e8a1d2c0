import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ChannelProbe, Fact, LayerProbe, Look, Probe } from "#core";
import { distinct } from "../../shared/collections";
import { fileName } from "../../shared/paths";
import { ask } from "../engine";
import { copyText } from "../files/clipboard";
import { attempt, notify } from "../state/notices";
import { go, open, spot } from "../state/view";
import { decimals, keyOf, plain, spaced } from "../text";
import { camera } from "../viewer/orbit";
import { useAnswer } from "../widgets/hooks";
import { picksFor, probeCommand } from "./command";
import { Facts } from "./Facts";

const COORDINATE_LABELS: Record<string, string> = { IMAP: "u, v", PROC: "Point" };

/** One number is a grey. */
function colourFact(label: string, numbers: number[]): Fact {
  const [red = 0, green = red, blue = red] = numbers;
  return { label, value: decimals(numbers), colour: `color(srgb ${red} ${green} ${blue})` };
}

function LayerStep({ layer }: { layer: LayerProbe }): JSX.Element {
  const { type, title, blend, evaluated, coordinates, image, pixel, value, opacity, result, caveats } = layer;
  const where = { label: COORDINATE_LABELS[type] ?? "Input", value: decimals(coordinates) };
  const marks = distinct(caveats.map(({ fidelity }) => spaced(fidelity)));
  return (
    <li class="layer">
      <span class="name">
        {plain(title)} <span class="quiet">{[evaluated ? blend : "left out", ...marks].join("; ")}</span>
      </span>
      {evaluated && (
        <Facts
          facts={[
            where,
            colourFact("Value", value),
            { label: "Opacity", value: decimals([opacity]) },
            colourFact("Result", result),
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
  const facts = [colourFact(label, value)];
  if (layers.length > 0) facts.push(colourFact("Starts as", base));
  return (
    <div class="channel">
      <Facts facts={facts} />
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

function CopyCommand({ probe, look, revision }: { probe: Probe; look: Look; revision: number }): JSX.Element {
  const { path } = probe.address;
  // They are fetched beforehand, since Safari lets a page copy only at the very moment of a click.
  const picks = useAnswer(() => picksFor(path), [path, revision]);
  const copy = async (): Promise<void> => {
    await copyText(probeCommand(probe, look, picks.value ?? []));
    notify("Copied.");
  };
  return (
    <button
      type="button"
      class="link"
      disabled={picks.isStale}
      onClick={() => attempt("It could not be copied.", copy)}
    >
      Copy as a probe command
    </button>
  );
}

interface Props {
  path: string;
  look: Look;
  revision: number;
}

export function PointTrace({ path, look, revision }: Props): JSX.Element {
  const at = spot.value;
  const view = camera.value;
  const question = async () => at && view && ask("probe", path, look, at, view);
  const { value: latest, problem } = useAnswer(question, [path, look, at, view, revision]);
  const probe = at && latest?.address.path === path ? latest : undefined;
  useEffect(() => {
    // The stack below follows the surface that was clicked.
    if (probe) open(probe.address, { replace: true });
  }, [keyOf(probe?.address), probe?.polygon]);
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
      <CopyCommand {...{ probe, look, revision }} />
    </section>
  );
}
