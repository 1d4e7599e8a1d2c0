/** A model's top view, under a gauge's lines. */

import type { JSX } from "preact";
import type { Drawing, Look } from "#core";
import type { Answer } from "../../shared/protocol";
import { ask } from "../engine";
import { percent } from "../numbers";
import { keptGuesses } from "../state/view";
import { keyOf } from "../text";
import { PixelCanvas } from "../viewer/PixelCanvas";
import { type Answered, useAnswer } from "../widgets/hooks";

type Frame = Drawing["frame"];
type TopView = Answer<"topView">;

export function useTopView(look: Look, revision: number): Answered<TopView | undefined> {
  const guesses = keptGuesses(look);
  return useAnswer(
    async () => look.model && ask("topView", look.model, guesses),
    [keyOf(look.model), JSON.stringify(guesses), revision],
  );
}

export function frameAround(one: Frame, other: Frame = one): Frame {
  const left = Math.min(one[0], other[0]);
  const top = Math.min(one[1], other[1]);
  const right = Math.max(one[0] + one[2], other[0] + other[2]);
  const bottom = Math.max(one[1] + one[3], other[1] + other[3]);
  return [left, top, right - left, bottom - top];
}

/** `within` is the frame that its parent fills. */
export function Underlay({ view, within }: { view: TopView; within: Frame }): JSX.Element {
  const [left, top, width, height] = view.frame;
  const [outerLeft, outerTop, outerWidth, outerHeight] = within;
  const place = {
    left: percent(left - outerLeft, outerWidth),
    top: percent(top - outerTop, outerHeight),
    width: percent(width, outerWidth),
    height: percent(height, outerHeight),
  };
  return (
    <div class="underlay" style={place}>
      <PixelCanvas pixels={view.pixels} />
    </div>
  );
}
