import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Address, Look, UvLayout } from "#core";
import { ask } from "../engine";
import { counted, keyOf } from "../text";
import { useAnswer } from "../widgets/hooks";

/** Where the polygons of the look's model lie on a picture, and a sentence if that is not the whole story. */
export function useUvLayout(
  address: Address,
  look: Look,
  revision: number,
): { layout?: UvLayout; note: string } {
  const { value, problem, isStale } = useAnswer(
    async () => look.model && ask("uvLayout", address, look),
    [keyOf(address), keyOf(look.model), look.shaping, revision],
  );
  if (isStale || !value) return { note: isStale ? "" : (problem ?? "") };
  if (value.outlines.length === 0) return { note: "That model does not lay this picture on by UVs." };
  return {
    layout: value,
    note: value.leftOut > 0 ? `${counted(value.leftOut, "more polygon")} left out.` : "",
  };
}

/** Fills the picture that it lies on. */
export function UvOverlay({ layout }: { layout: UvLayout }): JSX.Element {
  const path = useMemo(() => layout.outlines.map((corners) => `M${corners.join("L")}Z`).join(""), [layout]);
  return (
    <svg class="uvs" viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="The model's UVs">
      <path d={path} class="shadow" />
      <path d={path} />
    </svg>
  );
}
