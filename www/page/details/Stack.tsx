import type { JSX } from "preact";
import type { ChannelView, LayerView, Look, Nouns, Row, SceneView, SurfaceView } from "#core";
import { toggled } from "../../shared/collections";
import { fileName } from "../../shared/paths";
import { folding } from "../state/switches";
import { adjust, open, selectSurface } from "../state/view";
import { plain, spaced } from "../text";
import { BytesButton, type Option, Select, Toggle } from "../widgets/controls";
import { Thumbnail } from "../widgets/Thumbnail";
import { Caveats } from "./Caveats";
import { Facts, FactValue } from "./Facts";

interface LayerProps {
  layer: LayerView;
  look: Look;
  isShader: boolean;
}

// A layer cannot be both hidden and solo, so each switch turns the other off.

function toggleHidden(id: number, { muted, solo }: Look): void {
  adjust({ muted: toggled(muted, id), solo: solo === id ? undefined : solo });
}

function toggleSolo(id: number, { muted, solo }: Look): void {
  adjust({ solo: solo === id ? undefined : id, muted: muted?.filter((other) => other !== id) });
}

function Layer({ layer, look, isShader }: LayerProps): JSX.Element {
  const { id, title, blend, enabled, clip, bar, facts, caveats, bytes } = layer;
  const isMuted = look.muted?.includes(id) ?? false;
  return (
    <li class={enabled && !isMuted ? "layer" : "layer off"}>
      <div class="row">
        {clip && (
          <button
            type="button"
            class="bare clip"
            aria-label={`Open the image of ${title}`}
            onClick={() => open(clip)}
          >
            <Thumbnail address={clip} side={36} fallback="✕" />
          </button>
        )}
        <span class="grow">
          <span class="name">{plain(title)}</span>
          <span class="note quiet">
            {blend}
            {!enabled && " (off in the file)"}
          </span>
        </span>
        {!isShader && enabled && (
          <Toggle label={`Hide ${title}`} isOn={isMuted} onChange={() => toggleHidden(id, look)}>
            Hide
          </Toggle>
        )}
        {!isShader && (
          <Toggle label={`Solo ${title}`} isOn={look.solo === id} onChange={() => toggleSolo(id, look)}>
            Solo
          </Toggle>
        )}
        <BytesButton {...bytes} of={title} />
      </div>
      {bar.length > 0 && (
        <div class="bar checkered">
          <div style={{ background: `linear-gradient(to right, ${bar.join()})` }} />
        </div>
      )}
      <Caveats caveats={caveats} file={bytes.file} />
      {facts.length > 0 && (
        <details {...folding(`layer ${id}`)}>
          <summary>Settings</summary>
          <Facts facts={facts} />
        </details>
      )}
    </li>
  );
}

function Channel({ channel, look }: { channel: ChannelView; look: Look }): JSX.Element {
  const { id, base, layers } = channel;
  return (
    <div class="channel">
      <div class="row value">
        {id ? (
          <Toggle
            label={`View ${base.label} alone`}
            isOn={look.channel === id}
            onChange={(isOn) => adjust({ channel: isOn ? id : "", solo: undefined })}
          >
            {base.label}
          </Toggle>
        ) : (
          <strong>{base.label}</strong>
        )}
        <FactValue fact={base} />
      </div>
      {layers.length > 0 && (
        <ol>
          {layers.map((layer) => (
            <Layer key={layer.id} {...{ layer, look }} isShader={!id} />
          ))}
        </ol>
      )}
    </div>
  );
}

function labelOf({ name, status }: Row): string {
  return status && status !== "untextured" ? `${plain(name)} (${spaced(status)})` : plain(name);
}

const optionOf = (row: Row, position: number): Option => [String(position), labelOf(row)];

/** In a scene, several objects may each have a surface of one name. */
function wornOptions(surfaces: Row[], { worn }: SceneView): Option[] {
  return worn.map((at) => {
    const row = surfaces[at] as Row;
    return [String(at), `${labelOf(row)}, in ${plain(fileName(row.address.path))}`];
  });
}

/** Whether the file says anything of a channel. */
const isGiven = ({ base, layers }: ChannelView): boolean => Boolean(base.span) || layers.length > 0;

interface Props {
  nouns: Nouns;
  surfaces: Row[];
  surface: SurfaceView;
  scene: SceneView | undefined;
  look: Look;
}

/** A surface's channels, each with its layers in the order that they are applied. */
export function Stack({ nouns, surfaces, surface, scene, look }: Props): JSX.Element {
  const { position, address, channels, caveats } = surface;
  const others = channels.filter((channel) => !isGiven(channel));
  // A scene's surfaces are parts of other files, which would open in its place.
  const choose = (at: number): void =>
    scene ? adjust({ surface: at }) : selectSurface(surfaces[at]?.address ?? address);
  const listed = (list: ChannelView[]): JSX.Element[] =>
    list.map((channel) => <Channel key={channel.id} {...{ channel, look }} />);
  return (
    <section class="stack" aria-label="Layer stack">
      <div class="row">
        <Select
          label={nouns.surface}
          options={scene ? wornOptions(surfaces, scene) : surfaces.map(optionOf)}
          value={String(position)}
          onChange={(at) => choose(Number(at))}
        />
        <Toggle
          label={`Hide this ${nouns.surface.toLowerCase()}`}
          isOn={look.hiddenSurfaces?.includes(position)}
          onChange={() => adjust({ hiddenSurfaces: toggled(look.hiddenSurfaces, position) })}
        >
          Hide
        </Toggle>
      </div>
      <Caveats caveats={caveats} file={address.path} />
      {listed(channels.filter(isGiven))}
      {others.length > 0 && (
        <details class="defaults" {...folding("defaults")}>
          <summary>Not in the file</summary>
          {listed(others)}
        </details>
      )}
    </section>
  );
}
