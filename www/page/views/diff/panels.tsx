/** What one archive has of a difference. Nothing here leads on, since that archive may not be the open one. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Address, Link } from "#core";
import { Facts } from "../../details/Facts";
import { fileSize, keyOf, plain, spaced } from "../../text";
import { useAnswer } from "../../widgets/hooks";
import { isBrokenLink } from "../../widgets/marks";
import { usePainting } from "../../widgets/painting";
import type { Side } from "./sides";

/** The longest side of a picture, in CSS pixels. */
const PICTURE_SIDE = 256;

/** Nothing, for what has no picture. */
function Picture({ side, address }: { side: Side; address: Address }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const longest = Math.ceil(PICTURE_SIDE * devicePixelRatio);
  const { value: image } = useAnswer(
    () => side.ask("thumbnail", address, {}, longest),
    [side, keyOf(address)],
  );
  const paint = (element: HTMLCanvasElement): void =>
    image && element.getContext("2d")?.putImageData(image, 0, 0);
  usePainting(canvas, paint, [image]);
  const { width = 0, height = 0 } = image ?? {};
  const shownWidth = (PICTURE_SIDE * width) / Math.max(width, height, 1);
  return (
    <canvas
      ref={canvas}
      class="checkered crisp"
      role="img"
      aria-label={`The ${side.age} picture`}
      hidden={!image}
      style={{ width: `${shownWidth}px` }}
      {...{ width, height }}
    />
  );
}

function Step({ link }: { link: Link }): JSX.Element {
  const { role, name, outcome, note, target } = link;
  const isBroken = isBrokenLink(link);
  const isFile = target !== undefined && !target.part;
  return (
    <div>
      <dt class={isBroken ? "error" : undefined}>{isBroken ? `✕ ${role} ${outcome}` : role}</dt>
      <dd class="value">{plain(isFile ? target.path : name)}</dd>
      {isBroken && <dd class="remark">{plain(note)}</dd>}
    </div>
  );
}

export function ChainPanel({
  side,
  start,
  status,
}: {
  side: Side;
  start: Address;
  status: string;
}): JSX.Element {
  const address = side.locate(start);
  const { value: chains, problem } = useAnswer(() => side.ask("chains", address), [side, keyOf(address)]);
  return (
    <div class="diff-panel">
      <h2>
        {side.age === "old" ? "Old" : "New"}, in {plain(side.name)}: <strong>{spaced(status)}</strong>
      </h2>
      {problem && <p>{plain(problem)}</p>}
      {chains?.map(({ links }, nth) => (
        <dl key={nth} class="facts">
          {links.map((link, at) => (
            <Step key={at} link={link} />
          ))}
        </dl>
      ))}
      <Picture side={side} address={address} />
    </div>
  );
}

/** A file that only one archive has. */
export function FilePanel({ side, path }: { side: Side; path: string }): JSX.Element {
  const address = side.locate({ path });
  const { value: view, problem } = useAnswer(() => side.ask("view", address, {}), [side, path]);
  const facts = view?.facts.map(({ span: _, ...fact }) => fact) ?? [];
  return (
    <section class="diff-panels" aria-label="The file" tabIndex={0}>
      <div class="diff-panel">
        <h2>
          Only in {plain(side.name)}
          {view && `: ${view.row.format}, ${fileSize(view.size)}`}
        </h2>
        {problem && <p>{plain(problem)}</p>}
        <Picture side={side} address={address} />
        <Facts facts={facts} />
      </div>
    </section>
  );
}
