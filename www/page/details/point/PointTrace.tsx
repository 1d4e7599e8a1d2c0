import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Camera, Fact, Look, Probe, Screen, Sight, Spot } from "#core";
import { ask } from "../../engine";
import { spot } from "../../state/view";
import { counted, plain } from "../../text";
import { useMarker } from "../../viewer/Marker";
import { camera, screen } from "../../viewer/orbit";
import { isMoving } from "../../viewer/playhead";
import type { BodyProps } from "../../views/body";
import { CloseButton } from "../../widgets/controls";
import { useAnswer } from "../../widgets/hooks";
import { Facts } from "../Facts";
import { TracePeek } from "../TracePeek";
import { CopyCommand } from "./CopyCommand";
import { colourFact } from "./colours";
import { SurfaceCard } from "./SurfaceCard";
import { SurfaceSteps } from "./SurfaceSteps";

interface Question {
  path: string;
  look: Look;
  spot: Spot;
  camera: Camera;
  screen: Screen;
}

interface Answer extends Question {
  sight: Sight;
  /** The spot itself, in sight or not. */
  probe: Probe;
}

async function answer(question: Question): Promise<Answer> {
  const { path, look, spot, camera, screen } = question;
  const sight = await ask("sight", path, look, spot, camera, screen);
  const probe = sight.surfaces[sight.spot ?? -1] ?? (await ask("probe", path, look, spot, camera));
  return { ...question, sight, probe };
}

const levelsFact = (levels: number[]): Fact => ({
  label: "On screen",
  value: levels.join(", "),
  colour: `rgb(${levels.join(" ")})`,
});

function Outcome({ sight: { colour, surfaces } }: { sight: Sight }): JSX.Element {
  if (!colour)
    return (
      <p class="warning">
        Only the first {counted(surfaces.length, "surface")} are traced, so the colour is not known.
      </p>
    );
  return <Facts facts={[levelsFact(colour)]} />;
}

function Surfaces({ sight, probe, spot }: Answer): JSX.Element {
  const { surfaces, backdrop, isHidden } = sight;
  const isInSight = surfaces.includes(probe);
  if (isInSight && surfaces.length === 1 && !backdrop) return <SurfaceSteps probe={probe} />;

  const unfolded = isHidden ? surfaces[0] : probe;
  // A new click folds the cards afresh. A turn of the camera does not.
  const nameAt = (at: number, { position }: Probe): string => [spot.at, isHidden, at, position].join();
  return (
    <>
      {isHidden && <p class="quiet">The point is hidden. This is what its pixel shows now.</p>}
      {surfaces.length > 1 && <p class="quiet">{counted(surfaces.length, "surface")}, from the front:</p>}
      {surfaces.map((seen, at) => (
        <SurfaceCard
          key={nameAt(at, seen)}
          name={nameAt(at, seen)}
          probe={seen}
          startsOpen={seen === unfolded}
        />
      ))}
      {backdrop && <Facts facts={[colourFact("Backdrop", backdrop)]} />}
      {!isInSight && !isHidden && (
        <SurfaceCard name={String(spot.at)} probe={probe} startsOpen note="the point, now out of sight" />
      )}
    </>
  );
}

function hintFor({ scene }: BodyProps<"object">["body"]): string {
  if (spot.value && isMoving.value) return "The point is traced again when the scene stops.";
  return `Click the ${scene ? "scene" : "model"} to read how a point came to be.`;
}

export function PointTrace({ view, body, look, revision }: BodyProps<"object">): JSX.Element {
  const { path } = view.row.address;
  const section = useRef<HTMLElement>(null);
  // A scene that plays is not traced, and its camera is not followed.
  const at = isMoving.value ? undefined : spot.value;
  const eye = at && camera.value;
  const drawnOn = screen.value ?? {};
  const question = async () => at && eye && answer({ path, look, spot: at, camera: eye, screen: drawnOn });
  const latest = useAnswer(question, [path, look, at, eye, screen.value, revision]);
  const trace = at && latest.value?.path === path ? latest.value : undefined;
  useMarker(trace?.sight.isHidden ?? false, trace?.probe.item?.at);
  if (!trace)
    return (
      <section class="trace">
        <h2>Point trace</h2>
        <p class="quiet">{plain(latest.problem ?? hintFor(body))}</p>
      </section>
    );
  return (
    <section ref={section} class="trace" aria-label="Point trace" aria-busy={latest.isStale}>
      <div class="row">
        <h2 class="grow">Point trace</h2>
        <CloseButton label="Clear the trace" onClick={() => (spot.value = undefined)} />
      </div>
      <TracePeek trace={section} result={trace.sight.colour && levelsFact(trace.sight.colour)} />
      <Outcome sight={trace.sight} />
      <Surfaces {...trace} />
      <CopyCommand traced={{ ...trace, surfaces: body.surfaces }} revision={revision} />
    </section>
  );
}
