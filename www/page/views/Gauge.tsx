import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Drawing, Stroke } from "#core";
import { groupBy } from "../../shared/collections";
import { ask } from "../engine";
import { adjust, go, snapshot, zoom } from "../state/view";
import { keyOf, plain } from "../text";
import { ZoomPane } from "../viewer/ZoomPane";
import { useAnswer } from "../widgets/hooks";
import type { BodyProps } from "./body";
import { LevelPicker, ModelPicker, PalettePicker } from "./pickers";
import { frameAround, Underlay, useTopView } from "./Underlay";

/** Beyond this, lines of one group and colour share an element, and a click finds the first of them. */
const MOST_ELEMENTS = 2000;
/** The drawing's longer side, in the pixels that zooming counts in. */
const SIDE = 1000;

/** An SVG path, and the first of the strokes in it. */
interface Shape {
  stroke: Stroke;
  path: string;
}

/** The `h0` gives a single point its dot. */
const pathOf = ({ points }: Stroke): string => `M${points.join("L")}h0`;

function shapesOf({ strokes }: Drawing): Shape[] {
  if (strokes.length <= MOST_ELEMENTS) return strokes.map((stroke) => ({ stroke, path: pathOf(stroke) }));
  const groups = groupBy(strokes, ({ group, colour }) => keyOf(group) + colour);
  return [...groups.values()].map((alike) => ({
    stroke: alike[0] as Stroke,
    path: alike.map(pathOf).join(""),
  }));
}

export function Gauge({ view, body, look, revision }: BodyProps<"gauge">): JSX.Element {
  const { address } = view.row;
  const { value: drawing, problem } = useAnswer(
    () => ask("drawing", address, look),
    [address.path, look.level, revision],
  );
  const shapes = useMemo(() => (drawing ? shapesOf(drawing) : []), [drawing]);
  const topView = useTopView(look, revision);
  const frame = frameAround(drawing?.frame ?? [0, 0, 1, 1], topView.value?.frame);
  const [, , width, height] = frame;
  const scale = SIDE / Math.max(width, height);
  const isMerged = shapes.length < (drawing?.strokes.length ?? 0);
  const isDimmed = ({ group }: Stroke): boolean => Boolean(address.part) && keyOf(group) !== keyOf(address);
  const trace = (target: EventTarget | null): void => {
    const stroke = target instanceof SVGElement ? shapes[Number(target.dataset.shape)]?.stroke : undefined;
    if (!stroke) return;
    const from = snapshot();
    go({ ...from, address: stroke.group, bytes: from.bytes && { file: address.path, span: stroke.span } });
  };
  return (
    <>
      <div class="tools">
        <LevelPicker levels={body.levels} look={look} onChange={(level) => adjust({ level })} />
        <PalettePicker palette={body.palette} />
        <ModelPicker
          label="Over"
          models={body.models}
          chosen={look.model}
          onChange={() => (zoom.value = undefined)}
        />
        {topView.problem && <span class="warning">{plain(topView.problem)}</span>}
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
            note={
              isMerged ? "Click a line for its group's chain and first line." : "Click a line for its chain."
            }
            onPoint={(_, target) => trace(target)}
          >
            <div class="ground" style={{ background: drawing.background }}>
              {topView.value && <Underlay view={topView.value} within={frame} />}
            </div>
            <svg class="gauge" viewBox={frame.join(" ")} role="img" aria-label="The gauge's lines">
              {shapes.map(({ stroke, path }, at) => (
                <g key={at} opacity={isDimmed(stroke) ? 0.3 : 1}>
                  <path d={path} stroke={stroke.colour} />
                  <path d={path} class="reach" data-shape={at}>
                    <title>
                      {isMerged ? "From line" : "Line"} {stroke.line}
                    </title>
                  </path>
                </g>
              ))}
            </svg>
          </ZoomPane>
        ) : (
          <p class="placeholder">{plain(problem ?? "")}</p>
        )}
      </div>
    </>
  );
}
