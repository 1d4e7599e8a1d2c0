import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { Look, SceneView as SceneBody, Spot } from "#core";
import { adjust, open, orbit, spot } from "../../state/view";
import { plain } from "../../text";
import { SceneMarker } from "../../viewer/Marker";
import { keepCamera } from "../../viewer/orbit";
import { Scene } from "../../viewer/Scene";
import { type Option, Select } from "../../widgets/controls";
import type { BodyProps } from "../body";
import { ChannelSelect, SurfaceMenu, ViewTools } from "../model/ModelView";
import { Subdivision } from "../model/ShapingTools";
import { lookThrough } from "./actions";
import { Guides } from "./Guides";
import { useHierarchy } from "./hierarchy";
import { Timeline, usePlayer } from "./Timeline";

const FREE = "free";

function CameraSelect({ scene, look }: { scene: SceneBody; look: Look }): JSX.Element | null {
  const { cameras, currentCamera } = scene;
  if (cameras.length === 0) return null;
  const options = cameras.map((name, at): Option => [String(at), plain(name)]);
  const chosen = look.camera !== undefined && look.camera < cameras.length ? look.camera : currentCamera;
  return (
    <Select
      label="Camera"
      options={[...options, [FREE, "Free"]]}
      value={orbit.value ? FREE : String(chosen)}
      onChange={(id) => (id === FREE ? keepCamera() : lookThrough(Number(id)))}
    />
  );
}

export function SceneView(props: BodyProps<"object"> & { scene: SceneBody }): JSX.Element {
  const { view, body, look, revision, scene } = props;
  const { path } = view.row.address;
  const { frames, selected } = scene;
  const { subdivision } = body.controls;
  const items = useHierarchy(props)?.items;
  const player = usePlayer(path, scene, look.shaping?.frame);
  // The tree, the chains and the stack follow the item and the surface that were clicked.
  const onPick = (picked: Spot | undefined, drawn: Look): void =>
    batch(() => {
      if (player.isPlaying.value) player.goTo(drawn.shaping?.frame ?? frames.first);
      open({ path, part: items?.[picked?.item ?? -1]?.part ?? "" }, { replace: true });
      adjust({ surface: picked?.material });
      spot.value = picked && { at: picked.at, polygon: picked.polygon, item: picked.item };
    });
  return (
    <>
      <div class="tools">
        <CameraSelect {...{ scene, look }} />
        <ChannelSelect {...props} />
        <SurfaceMenu {...props} />
        {subdivision && <Subdivision levels={subdivision} chosen={look.shaping?.subdivision} />}
      </div>
      <div class="panes staged">
        <Scene
          address={{ path }}
          {...{ look, revision, onPick }}
          note={spot.value ? "" : "Click to trace a point. Drag to look around."}
        >
          <Guides {...{ items, selected }} />
          <SceneMarker />
        </Scene>
        {frames.last > frames.first && <Timeline player={player} />}
        <ViewTools {...props} />
      </div>
    </>
  );
}
