import type { JSX } from "preact";
import type { Caveat, ChannelView, LayerView, Look, Row, SurfaceView } from "#core";
import { toggled } from "../../shared/collections";
import { adjust, open } from "../state/view";
import { keyOf, plain, spaced } from "../text";
import { BytesButton, Select, Toggle } from "../widgets/controls";
import { Thumbnail } from "../widgets/Thumbnail";
import { Facts, FactValue } from "./Facts";

function Caveats({ caveats }: { caveats: Caveat[] }): JSX.Element {
  return (
    <>
      {caveats.map(({ fidelity, text }) => (
        <p key={text} class={`caveat ${fidelity}`}>
          <strong>{spaced(fidelity)}</strong> {plain(text)}
        </p>
      ))}
    </>
  );
}

interface LayerProps {
  layer: LayerView;
  file: string;
  look: Look;
  isShader: boolean;
}

function Layer({ layer, file, look, isShader }: LayerProps): JSX.Element {
  const { id, title, blend, enabled, clip, bar, facts, caveats, span } = layer;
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
          <Toggle
            label={`Hide ${title}`}
            isOn={isMuted}
            onChange={() => adjust({ muted: toggled(look.muted, id) })}
          >
            Hide
          </Toggle>
        )}
        {!isShader && (
          <Toggle
            label={`Solo ${title}`}
            isOn={look.solo === id}
            onChange={(isOn) => adjust({ solo: isOn ? id : undefined })}
          >
            Solo
          </Toggle>
        )}
        <BytesButton {...{ file, span }} of={title} />
      </div>
      {bar.length > 0 && (
        <div class="bar checkered">
          <div style={{ background: `linear-gradient(to right, ${bar.join()})` }} />
        </div>
      )}
      <Caveats caveats={caveats} />
      {facts.length > 0 && (
        <details>
          <summary>Settings</summary>
          <Facts facts={facts} />
        </details>
      )}
    </li>
  );
}

function Channel({ channel, file, look }: { channel: ChannelView; file: string; look: Look }): JSX.Element {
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
        <FactValue fact={base} file={file} />
      </div>
      {layers.length > 0 && (
        <ol>
          {layers.map((layer) => (
            <Layer key={layer.id} {...{ layer, file, look }} isShader={!id} />
          ))}
        </ol>
      )}
    </div>
  );
}

function labelOf({ name, status }: Row): string {
  return status && status !== "untextured" ? `${plain(name)} (${spaced(status)})` : plain(name);
}

interface Props {
  surfaces: Row[];
  surface: SurfaceView;
  look: Look;
}

/** A surface's channels, each with its layers in the order that they are applied. */
export function Stack({ surfaces, surface, look }: Props): JSX.Element {
  const chosen = surfaces.findIndex(({ address }) => keyOf(address) === keyOf(surface.address));
  const choose = (at: string): void => open(surfaces[Number(at)]?.address ?? surface.address);
  return (
    <section class="stack" aria-label="Layer stack">
      <Select
        label="Surface"
        options={surfaces.map((row, at) => [String(at), labelOf(row)])}
        value={String(chosen)}
        onChange={choose}
      />
      <Caveats caveats={surface.caveats} />
      {surface.channels.map((channel) => (
        <Channel key={channel.id} {...{ channel, look }} file={surface.address.path} />
      ))}
    </section>
  );
}
