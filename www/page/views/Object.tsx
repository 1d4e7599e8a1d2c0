import type { JSX } from "preact";
import type { Spot } from "#core";
import { adjust, spot, toggled, wireframe } from "../state/view";
import { plain } from "../text";
import { lookFrom, STANDARD_VIEWS } from "../viewer/orbit";
import { Scene } from "../viewer/Scene";
import { type Option, Segments, Select, Toggle } from "../widgets/controls";
import type { BodyProps } from "./Item";

export function ObjectView({ view, body, look, revision }: BodyProps<"object">): JSX.Element {
  const channels =
    body.surface?.channels.filter(({ id }) => id).map(({ id, base }): Option => [id, base.label]) ?? [];
  const onPick = (picked: Spot | undefined): void => {
    spot.value = picked && { at: picked.at, polygon: picked.polygon };
  };
  return (
    <>
      <div class="tools">
        <Select
          label="Show"
          options={[["", "Lit"], ...channels]}
          value={look.channel}
          onChange={(channel) => adjust({ channel, solo: undefined })}
        />
        <Segments
          label="Standard views"
          options={[["", "Fit"], ...Object.keys(STANDARD_VIEWS).map((name): Option => [name, name])]}
          value={undefined}
          onChange={lookFrom}
        />
        <Toggle isOn={wireframe.value} onChange={(isOn) => (wireframe.value = isOn)}>
          Wireframe
        </Toggle>
        <Toggle isOn={look.backFaces} onChange={(backFaces) => adjust({ backFaces })}>
          Back faces
        </Toggle>
        {body.layers.length > 1 && (
          <details class="menu">
            <summary>
              Layers{look.hiddenLayers?.length ? ` (${look.hiddenLayers.length} hidden)` : ""}
            </summary>
            <div>
              {body.layers.map(({ name, markedHidden }, at) => (
                <label key={at}>
                  <input
                    type="checkbox"
                    checked={!look.hiddenLayers?.includes(at)}
                    onChange={() => adjust({ hiddenLayers: toggled(look.hiddenLayers, at) })}
                  />
                  {plain(name)}
                  {markedHidden && " (marked hidden)"}
                </label>
              ))}
            </div>
          </details>
        )}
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
