import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Address, Drawing, Stroke } from "#core";
import { groupBy } from "../../shared/collections";
import { ask } from "../engine";
import { adjust, go, type Pixel, pin, pixel, snapshot, zoom } from "../state/view";
import { keyOf, plain } from "../text";
import { ZoomPane } from "../viewer/ZoomPane";
import { useAnswer } from "../widgets/hooks";
import type { BodyProps } from "./body";
import { LevelPicker, ModelPicker, PalettePicker } from "./pickers";
import { middleOf, nearestOnLine, type OnLine, type Point, pixelAt, startOf } from "./strokes";
import { frameAround, Underlay, useTopView } from "./Underlay";

/** Beyond this, lines of one group and colour share an element. */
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

/** Selects a line's group, and pins the trace to a point of it. */
function traceLine(drawing: Drawing, { stroke, point }: OnLine): void {
  const from = snapshot();
  const bytes = from.bytes && { file: stroke.group.path, span: stroke.span };
  go({ ...from, address: stroke.group, pixel: pixelAt(drawing, point), bytes });
}

/** A line of no length, whose round ends keep their size at any zoom. */
function Halo({ at: [x, y] }: { at: Point }): JSX.Element {
  return <line x1={x} y1={y} x2={x} y2={y} />;
}

interface LinesProps {
  drawing: Drawing;
  frame: Drawing["frame"];
  /** If it is a group, the others are dimmed. */
  selected: Address;
}

function Lines({ drawing, frame, selected }: LinesProps): JSX.Element {
  const shapes = useMemo(() => shapesOf(drawing), [drawing]);
  const isDimmed = ({ group }: Stroke): boolean => Boolean(selected.part) && keyOf(group) !== keyOf(selected);
  return (
    <svg class="gauge" viewBox={frame.join(" ")} role="img" aria-label="The gauge's lines">
      {pixel.value && <Halo at={middleOf(drawing, pixel.value)} />}
      {shapes.map(({ stroke, path }, at) => (
        <g key={at} opacity={isDimmed(stroke) ? 0.3 : 1}>
          <path d={path} stroke={stroke.colour} />
          <path d={path} class="reach" />
        </g>
      ))}
    </svg>
  );
}

/** Traces each line in turn, which needs no pointer. */
function NextLine({ drawing }: { drawing: Drawing }): JSX.Element {
  const position = useRef(-1);
  const traceNext = (): void => {
    position.current = (position.current + 1) % drawing.strokes.length;
    traceLine(drawing, startOf(drawing.strokes[position.current] as Stroke));
  };
  return (
    <button type="button" disabled={drawing.strokes.length === 0} onClick={traceNext}>
      Next line
    </button>
  );
}

export function Gauge({ view, body, look, revision }: BodyProps<"gauge">): JSX.Element {
  const { address } = view.row;
  const { value: drawing, problem } = useAnswer(
    () => ask("drawing", address, look),
    [address.path, look.level, revision],
  );
  const topView = useTopView(look, revision);
  const frame = frameAround(drawing?.frame ?? [0, 0, 1, 1], topView.value?.frame);
  const [left, top, width, height] = frame;
  const scale = SIDE / Math.max(width, height);
  const pointAt = ([column, row]: Pixel): Point => [left + (column + 0.5) / scale, top + (row + 0.5) / scale];
  const onPoint = (at: Pixel | undefined, target: EventTarget | null): void => {
    const isOnLine = drawing && at && target instanceof SVGPathElement;
    const nearest = isOnLine && nearestOnLine(drawing, pointAt(at));
    if (nearest) traceLine(drawing, nearest);
    else pin(undefined);
  };
  return (
    <>
      <div class="tools">
        <LevelPicker levels={body.levels} look={look} onChange={(level) => adjust({ level })} />
        <PalettePicker palette={body.palette} />
        <ModelPicker
          label="Over"
          models={body.models}
          total={body.modelTotal}
          chosen={look.model}
          onChange={() => (zoom.value = undefined)}
        />
        {drawing && <NextLine drawing={drawing} />}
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
            note="Click a line for its chain and its trace."
            onPoint={onPoint}
          >
            <div class="ground" style={{ background: drawing.background }}>
              {topView.value && <Underlay view={topView.value} within={frame} />}
            </div>
            <Lines drawing={drawing} frame={frame} selected={address} />
          </ZoomPane>
        ) : (
          <p class="placeholder">{plain(problem ?? "")}</p>
        )}
      </div>
    </>
  );
}
