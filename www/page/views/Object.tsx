import type { JSX } from "preact";
import type { ObjectLayerView, Spot, SurfaceView } from "#core";
import { toggled } from "../../shared/collections";
import { adjust, spot, wireframe } from "../state/view";
import { plain } from "../text";
import { lookFrom, STANDARD_VIEWS } from "../viewer/orbit";
import { Scene } from "../viewer/Scene";
import { type Option, Segments, Select, Toggle } from "../widgets/controls";
import type { BodyProps } from "./body";

const VIEW_OPTIONS: Option[] = [
  ["", "Fit"],
  ...Object.keys(STANDARD_VIEWS).map((name): Option => [name, name]),
];

function channelOptions(surface: SurfaceView | undefined): Option[] {
  // The shaders are listed as a channel without an ID.
  const channels = surface?.channels.filter(({ id }) => id) ?? [];
  return [["", "Lit"], ...channels.map(({ id, base }): Option => [id, base.label])];
}

function onPick(picked: Spot | undefined): void {
  spot.value = picked && { at: picked.at, polygon: picked.polygon };
}

function LayerMenu({
  layers,
  hidden = [],
}: {
  layers: ObjectLayerView[];
  hidden: number[] | undefined;
}): JSX.Element {
  return (
    <details class="menu">
      <summary>Layers{hidden.length > 0 && ` (${hidden.length} hidden)`}</summary>
      <div>
        {layers.map(({ name, markedHidden }, at) => (
          <label key={at}>
            <input
              type="checkbox"
              checked={!hidden.includes(at)}
              onChange={() => adjust({ hiddenLayers: toggled(hidden, at) })}
            />
            {plain(name)}
            {markedHidden && " (marked hidden)"}
          </label>
        ))}
      </div>
    </details>
  );
}

export function ObjectView({ view, body, look, revision }: BodyProps<"object">): JSX.Element {
  return (
    <>
      <div class="tools">
        <Select
          label="Show"
          options={channelOptions(body.surface)}
          value={look.channel}
          onChange={(channel) => adjust({ channel, solo: undefined })}
        />
        <Segments label="Standard views" options={VIEW_OPTIONS} value={undefined} onChange={lookFrom} />
        <Toggle isOn={wireframe.value} onChange={(isOn) => (wireframe.value = isOn)}>
          Wireframe
        </Toggle>
        <Toggle isOn={look.backFaces} onChange={(backFaces) => adjust({ backFaces })}>
          Back faces
        </Toggle>
        {body.layers.length > 1 && <LayerMenu layers={body.layers} hidden={look.hiddenLayers} />}
      </div>
      <div class="panes">
        <Scene
          address={{ path: view.row.address.path }}
          {...{ look, revision, onPick }}
          marker={spot.value?.at}
          note={`${body.note} Click the model to trace a point.`}
        />
      </div>
    </>
  );
}
