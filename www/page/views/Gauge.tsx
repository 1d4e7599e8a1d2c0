import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Drawing, Stroke } from "#core";
import { ask } from "../engine";
import { adjust, go, snapshot } from "../state/view";
import { keyOf, plain } from "../text";
import { ZoomPane } from "../viewer/ZoomPane";
import { Segments, Select } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";
import type { BodyProps } from "./Item";
import { PalettePicker } from "./pickers";

/** Beyond this, lines of one group share an element, and a click finds the group's first. */
const MOST_ELEMENTS = 2000;
/** The drawing's longer side, in the pixels that zooming counts in. */
const SIDE = 1000;

const pathOf = ({ points }: Stroke): string => `M${points.join("L")}h0`;

function shapesOf({ strokes }: Drawing): { stroke: Stroke; path: string }[] {
  const shapes = new Map<string | number, { stroke: Stroke; path: string }>();
  for (const [at, stroke] of strokes.entries()) {
    const key = strokes.length > MOST_ELEMENTS ? stroke.colour : at;
    const shape = shapes.get(key) ?? { stroke, path: "" };
    shapes.set(key, { ...shape, path: shape.path + pathOf(stroke) });
  }
  return [...shapes.values()];
}

export function Gauge({
  view: {
    row: { address },
  },
  body,
  look,
  revision,
}: BodyProps<"gauge">): JSX.Element {
  const { value: drawing, problem } = useAnswer(
    () => ask("drawing", address, look),
    [address.path, look.level, revision],
  );
  const shapes = useMemo(() => (drawing ? shapesOf(drawing) : []), [drawing]);
  const [, , width = 1, height = 1] = drawing?.frame ?? [];
  const scale = SIDE / Math.max(width, height);
  const Levels = body.levels.length > 6 ? Select : Segments;
  const trace = (target: EventTarget | null): void => {
    const stroke = target instanceof SVGElement ? shapes[Number(target.dataset.shape)]?.stroke : undefined;
    const view = snapshot();
    if (stroke)
      go({ ...view, address: stroke.group, bytes: view.bytes && { file: address.path, span: stroke.span } });
  };
  return (
    <>
      <div class="tools">
        <Levels
          label="Level"
          options={body.levels.map(({ id, label }) => [id, plain(label)])}
          value={String(look.level ?? 0)}
          onChange={(level) => adjust({ level: Number(level) })}
        />
        <PalettePicker palette={body.palette} />
        {drawing?.hasStandIns && (
          <span class="warning">Some colours are stand-ins; the chains say which.</span>
        )}
      </div>
      <div class="panes">
        {drawing ? (
          <ZoomPane
            width={width * scale}
            height={height * scale}
            label="Gauge"
            note="Click a line for its chain."
            onPoint={(_, target) => trace(target)}
          >
            <svg
              class="gauge"
              viewBox={drawing.frame.join(" ")}
              style={{ background: drawing.background }}
              role="img"
              aria-label="The gauge's lines"
            >
              {shapes.map(({ stroke, path }, at) => (
                <g key={at} opacity={address.part && keyOf(stroke.group) !== keyOf(address) ? 0.3 : 1}>
                  <path d={path} stroke={stroke.colour} />
                  <path d={path} class="reach" data-shape={at}>
                    <title>Line {stroke.line}</title>
                  </path>
                </g>
              ))}
            </svg>
          </ZoomPane>
        ) : (
          <p class="placeholder">{problem}</p>
        )}
      </div>
    </>
  );
}
