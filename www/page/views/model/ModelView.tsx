import type { JSX } from "preact";
import type { Look, ObjectLayerView, Row, Spot, SurfaceView } from "#core";
import { fileName } from "../../../shared/paths";
import { adjust, selectSurface, spot, wireframe } from "../../state/view";
import { nameOf, plain } from "../../text";
import { lookFrom, STANDARD_VIEWS } from "../../viewer/orbit";
import { Scene } from "../../viewer/Scene";
import { type Option, Segments, Select, Toggle } from "../../widgets/controls";
import { isBroken } from "../../widgets/marks";
import type { BodyProps } from "../body";
import { LevelPicker } from "../pickers";
import { LayerSwitches } from "./LayerSwitches";
import { type Part, PartMenu } from "./PartMenu";
import { reshape } from "./reshape";
import { ShapingTools } from "./ShapingTools";

type Props = BodyProps<"object">;

const VIEW_OPTIONS: Option[] = [
  ["", "Fit"],
  ...Object.keys(STANDARD_VIEWS).map((name): Option => [name, name]),
];

function channelOptions(surface: SurfaceView | undefined): Option[] {
  // The shaders are listed as a channel without an ID.
  const channels = surface?.channels.filter(({ id }) => id) ?? [];
  return [["", "Lit"], ...channels.map(({ id, base }): Option => [id, base.label])];
}

/** The layers or groups that draw something at the look's level of detail. */
function layerParts(layers: ObjectLayerView[], surfaces: Row[], { level = 0 }: Look): Part[] {
  return layers.flatMap((layer, position) => {
    const { name, markedHidden } = layer;
    if (layer.surfaces.length === 0 || (layer.level ?? level) !== level) return [];
    const status = layer.surfaces.map((surface) => surfaces[surface]?.status).find(isBroken);
    return { position, name, status, note: markedHidden ? "marked hidden" : undefined };
  });
}

export function ChannelSelect({ body, look }: Props): JSX.Element {
  return (
    <Select
      label="Show"
      options={channelOptions(body.surface)}
      value={look.channel}
      onChange={(channel) => adjust({ channel, solo: undefined })}
    />
  );
}

export function SurfaceMenu({ body, look }: Props): JSX.Element {
  const part = ({ name, status, address }: Row, position: number): Part => {
    const note = body.scene && plain(fileName(address.path));
    return { position, name, status, note };
  };
  return (
    <PartMenu
      title={`${body.nouns.surface}s`}
      parts={body.surfaces.map(part)}
      hidden={look.hiddenSurfaces}
      onChange={(hiddenSurfaces) => adjust({ hiddenSurfaces })}
    />
  );
}

function Tools(props: Props): JSX.Element {
  const { body, look } = props;
  const { layers, surfaces, nouns } = body;
  return (
    <div class="tools">
      <ChannelSelect {...props} />
      {body.levels.length > 1 && (
        <LevelPicker
          levels={body.levels}
          look={look}
          onChange={(level) => reshape(() => adjust({ level }))}
        />
      )}
      <PartMenu
        title={`${nouns.layer}s`}
        parts={layerParts(layers, surfaces, look)}
        hidden={look.hiddenLayers}
        onChange={(hiddenLayers) => adjust({ hiddenLayers })}
      />
      <SurfaceMenu {...props} />
    </div>
  );
}

/** How the model is seen, in the picture's own corner. */
export function ViewTools({ body, look }: Props): JSX.Element {
  const hasMissing = body.surfaces.some(({ status }) => isBroken(status));
  return (
    <div class="corner">
      <Segments label="Standard views" options={VIEW_OPTIONS} value={undefined} onChange={lookFrom} />
      {hasMissing && (
        <Toggle isOn={look.marksMissing} onChange={(marksMissing) => adjust({ marksMissing })}>
          Mark missing
        </Toggle>
      )}
      <Toggle isOn={wireframe.value} onChange={(isOn) => (wireframe.value = isOn)}>
        Wireframe
      </Toggle>
      <Toggle isOn={look.backFaces} onChange={(backFaces) => adjust({ backFaces })}>
        Back faces
      </Toggle>
      <LayerSwitches look={look} />
      {look.pickedOut && (
        <Toggle isOn onChange={() => adjust({ pickedOut: undefined })}>
          <span class="name">Only what wears {plain(nameOf(look.pickedOut))}</span> ✕
        </Toggle>
      )}
    </div>
  );
}

export function ModelView(props: Props): JSX.Element {
  const { view, body, look, revision } = props;
  // That geometry is inferred is said beside its switches.
  const note = body.controls.isInferred ? "" : body.note;
  const onPick = (picked: Spot | undefined): void => {
    spot.value = picked && { at: picked.at, polygon: picked.polygon };
    // The chains and the stack follow the surface that was clicked.
    const surface = body.surfaces[picked?.material ?? -1];
    if (surface) selectSurface(surface.address, { replace: true });
  };
  return (
    <>
      <Tools {...props} />
      <ShapingTools controls={body.controls} note={body.note} shaping={look.shaping} />
      <div class="panes">
        <Scene
          address={{ path: view.row.address.path }}
          {...{ look, revision, onPick }}
          marker={spot.value?.at}
          note={spot.value ? note : `${note} Click the model to trace a point.`}
        />
        <ViewTools {...props} />
      </div>
    </>
  );
}
