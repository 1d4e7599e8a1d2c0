import type { JSX } from "preact";
import type { Caveat, Fact, LightingProbe, Marking, Probe } from "#core";
import { Caveats } from "../Caveats";
import { Facts } from "../Facts";
import { ChannelSteps } from "./ChannelSteps";
import { colourFact, isVisible } from "./colours";

const TERMS: [term: keyof LightingProbe, label: string][] = [
  ["ambient", "Ambient"],
  ["diffuse", "Direct light"],
  ["glow", "Glow"],
  ["highlight", "Highlight"],
  ["reflection", "Mirrored"],
  ["fog", "Fog"],
];

const MARKINGS: Record<Marking, string> = {
  striped: "stripes, as a map is missing",
  faded: "a haze, as it is not picked out",
};

function termFacts(lighting: LightingProbe): Fact[] {
  return TERMS.flatMap(([term, label]) => {
    const light = lighting[term];
    return light && isVisible(light) ? [colourFact(label, light)] : [];
  });
}

function lightFacts({ lighting, marking, added, passed }: Probe): Fact[] {
  const terms = lighting
    ? termFacts(lighting)
    : [{ label: "Shown as", value: marking ? MARKINGS[marking] : "one channel, unlit" }];
  const through = isVisible(passed) ? [colourFact("Lets through", passed)] : [];
  return [...terms, colourFact("Adds", added), ...through];
}

const hasEffect = ({ fidelity }: Caveat): boolean => fidelity !== "no-effect";

/** One surface at one point, from its bytes to the light that it adds. */
export function SurfaceSteps({ probe }: { probe: Probe }): JSX.Element {
  const { address, item, geometry, chain, channels, caveats } = probe;
  const counting = Object.values(channels).filter(({ counts }) => counts);
  return (
    <>
      <Caveats caveats={caveats.filter(hasEffect)} file={address.path} />
      <Facts facts={[...geometry, ...chain]} namesFiles />
      {item && (
        <>
          <h3>Placed at frame {item.frame}</h3>
          <Facts facts={item.steps} namesFiles />
        </>
      )}
      <h3>Channels</h3>
      {counting.map((channel) => (
        <ChannelSteps key={channel.id} channel={channel} />
      ))}
      <h3>{item ? "The scene's lighting" : "Preview lighting"}</h3>
      <Facts facts={lightFacts(probe)} />
      <Caveats caveats={caveats.filter((caveat) => !hasEffect(caveat))} file={address.path} />
    </>
  );
}
