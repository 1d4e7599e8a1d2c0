import type { JSX } from "preact";
import type { Shape } from "#core";
import { adjust, orbit, pin } from "../state/view";
import { Scene } from "../viewer/Scene";
import { TracedPicture } from "../viewer/TracedPicture";
import { type Option, Segments, Toggle } from "../widgets/controls";
import type { BodyProps } from "./body";
import { ChannelPicker, UvPicker } from "./pickers";

const SHAPES: Option<Shape>[] = [
  ["sphere", "Sphere"],
  ["cube", "Cube"],
  ["plane", "Plane"],
];

export function MaterialView({ view, look, revision }: BodyProps<"material">): JSX.Element {
  const { address } = view.row;
  const hasNoImage = view.chains[0]?.links.at(-1)?.role === "diffuse";
  const { shape = "cube", tiled } = look;
  const chooseShape = (chosen: Shape): void => {
    orbit.value = undefined;
    adjust({ shape: chosen });
  };
  return (
    <>
      <div class="tools">
        <ChannelPicker look={look} />
        {!hasNoImage && <UvPicker {...{ view, look, revision }} />}
        <span class="grow" />
        <Segments label="Preview shape" options={SHAPES} value={shape} onChange={chooseShape} />
        <Toggle isOn={tiled} onChange={(isOn) => adjust({ tiled: isOn })}>
          Show wrap
        </Toggle>
      </div>
      <div class="panes">
        <TracedPicture
          {...{ address, look, revision }}
          caption={hasNoImage ? "DIFFUSE, with no image" : undefined}
        />
        <Scene
          {...{ address, revision }}
          look={{ shape, tiled }}
          note="Preview lighting, not the pod's."
          onPick={(picked) => pin(picked?.texel)}
        />
      </div>
    </>
  );
}
