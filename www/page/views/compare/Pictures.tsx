import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Pixels } from "#core";
import type { Answer } from "../../../shared/protocol";
import { percent } from "../../numbers";
import { revision } from "../../state/catalog";
import { useSwitch } from "../../state/switches";
import { counted, keyOf, plain } from "../../text";
import { PixelCanvas } from "../../viewer/PixelCanvas";
import { ZoomPane } from "../../viewer/ZoomPane";
import { type Option, Segments } from "../../widgets/controls";
import { useAnswer } from "../../widgets/hooks";
import { type Comparer, Comparing } from "./comparer";
import type { Pair } from "./pair";

const MODES: Option[] = [
  ["swipe", "Swipe"],
  ["difference", "Difference"],
];

/** However narrow the right picture is, a swipe starts with this percentage of the left one on show. */
const LEAST_FIRST_SHARE = 10;

interface Images {
  first: Pixels;
  second: Pixels;
  difference: Answer<"difference">;
}

async function imagesOf(comparer: Comparer, { left, right }: Pair): Promise<Images> {
  return {
    first: await comparer.askLeft("picture", left, {}),
    second: await comparer.askRight("picture", right, {}),
    difference: await comparer.difference({ left, right }),
  };
}

const sizeOf = ({ width, height }: Pixels): string => `${width} × ${height}`;

function verdictOf({ first, second, difference }: Images, bytesDiffer: boolean): string {
  const { changed, greatest } = difference;
  if (changed === 0)
    return bytesDiffer ? "The pixels are identical, but the files differ." : "The pixels are identical.";
  const verdict = `Different in ${counted(changed, "pixel")}, by up to ${greatest} of 255.`;
  if (sizeOf(first) === sizeOf(second)) return verdict;
  return `${verdict} The sizes differ: ${sizeOf(first)} and ${sizeOf(second)}.`;
}

/** The middle of the narrower picture, in percent of the frame, so that some of each is seen. */
function middleOfBoth({ first, second, difference }: Images): number {
  const middle = (50 * Math.min(first.width, second.width)) / difference.pixels.width;
  return Math.max(LEAST_FIRST_SHARE, Math.round(middle));
}

/** `share` is how far across the divider is, in percent. */
function Swipe({
  images: { first, second, difference },
  share,
}: {
  images: Images;
  share: number;
}): JSX.Element {
  const frame = difference.pixels;
  const half = (picture: Pixels, clipPath: string): JSX.Element => {
    const width = percent(picture.width, frame.width);
    const height = percent(picture.height, frame.height);
    return (
      <div class="swipe" style={{ clipPath }}>
        <div style={{ width, height }}>
          <PixelCanvas pixels={picture} />
        </div>
      </div>
    );
  };
  return (
    <>
      {half(first, `inset(0 ${100 - share}% 0 0)`)}
      {half(second, `inset(0 0 0 ${share}%)`)}
      <div class="divider" style={{ left: `${share}%` }} />
    </>
  );
}

/** Two pictures, laid over each other at their top left corners. */
export function Pictures({ left, right, bytesDiffer }: Pair & { bytesDiffer: boolean }): JSX.Element {
  const comparer = useContext(Comparing);
  const [leftLabel, rightLabel] = comparer.labels({ left, right });
  const [mode, setMode] = useSwitch("comparison", "swipe");
  const { value: images, problem } = useAnswer(
    () => imagesOf(comparer, { left, right }),
    [keyOf(left), keyOf(right), revision.value],
  );
  const [share, setShare] = useSwitch("swipe", images ? middleOfBoth(images) : 50);
  if (!images) return <p class="placeholder">{plain(problem ?? "Decoding…")}</p>;
  const isSwipe = mode !== "difference";
  const frame = images.difference.pixels;
  const note = isSwipe
    ? `Left: ${leftLabel}. Right: ${rightLabel}.`
    : "Black where they agree; small differences are brightened.";
  return (
    <>
      <div class="tools">
        <Segments label="Comparison" options={MODES} value={mode} onChange={setMode} />
        {isSwipe && (
          <input
            type="range"
            aria-label="Swipe position"
            value={share}
            onInput={(event) => setShare(event.currentTarget.valueAsNumber)}
          />
        )}
        <span role="status">{verdictOf(images, bytesDiffer)}</span>
      </div>
      <div class="panes">
        <ZoomPane width={frame.width} height={frame.height} label="Comparison" note={note}>
          {isSwipe ? <Swipe images={images} share={share} /> : <PixelCanvas pixels={frame} />}
        </ZoomPane>
      </div>
    </>
  );
}
