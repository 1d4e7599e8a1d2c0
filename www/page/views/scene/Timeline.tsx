import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { isForPage, isPressedIn } from "../../shell/presses";
import { dialog } from "../../state/view";
import { decimals } from "../../text";
import { Player, type Timing } from "./player";

const STEPS: Record<string, number> = { ",": -1, ".": 1 };
const TAKES_SPACE = "button, summary, [type=checkbox]";

function pressKey(player: Player, event: KeyboardEvent): void {
  if (!isForPage(event)) return;
  const step = STEPS[event.key];
  if (step) player.step(step);
  else if (event.key === " " && !isPressedIn(event, TAKES_SPACE)) player.toggle();
  else return;
  event.preventDefault();
}

/** Follows the keys, and pauses for a hidden tab and for a dialog, which may share or export the frame. */
function attend(player: Player): () => void {
  const listening = new AbortController();
  addEventListener("keydown", (event) => pressKey(player, event), listening);
  document.addEventListener("visibilitychange", () => player.pause(), listening);
  const stopWatching = effect(() => {
    if (dialog.value) player.pause();
  });
  return () => {
    listening.abort();
    stopWatching();
    player.close();
  };
}

/** `frame` is the look's. */
export function usePlayer(path: string, timing: Timing, frame = timing.frames.first): Player {
  const { frames, framesPerSecond } = timing;
  const player = useMemo(() => new Player(timing), [path, frames.first, frames.last, framesPerSecond]);
  useLayoutEffect(() => attend(player), [player]);
  useLayoutEffect(() => player.restAt(frame), [player, frame]);
  return player;
}

/** Of all the page, only this and what lies over the picture are rendered while a scene plays. */
export function Timeline({ player }: { player: Player }): JSX.Element {
  const { frames, framesPerSecond } = player.timing;
  const shown = player.frame;
  const isPlaying = player.isPlaying.value;
  const enter = (field: HTMLInputElement): void => {
    if (!Number.isNaN(field.valueAsNumber)) player.goTo(field.valueAsNumber);
    field.valueAsNumber = player.frame;
  };
  return (
    <fieldset class="timeline" aria-label="Timeline">
      <button type="button" title="Space" onClick={() => player.toggle()}>
        {isPlaying ? "Pause" : "Play"}
      </button>
      <input
        type="range"
        class="grow"
        aria-label="Scrub"
        min={frames.first}
        max={frames.last}
        value={shown}
        onInput={(event) => player.scrub(event.currentTarget.valueAsNumber)}
        onChange={(event) => player.goTo(event.currentTarget.valueAsNumber)}
      />
      <label class="labelled">
        <span class="quiet">Frame</span>
        <input
          type="number"
          class="number"
          value={shown}
          onFocus={() => player.pause()}
          onChange={(event) => enter(event.currentTarget)}
        />
      </label>
      <span class="quiet number">
        of {frames.last}
        <span class="wide-only">, {decimals([framesPerSecond])} a second</span>
      </span>
    </fieldset>
  );
}
