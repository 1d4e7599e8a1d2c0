import type { JSX } from "preact";
import type { Row, SceneView, Swatch } from "#core";
import { Note } from "../notes/Signs";
import type { Shown } from "../state/selection";
import { showBytes } from "../state/view";
import type { BodyProps } from "../views/body";
import { Items } from "../views/scene/Items";
import { FrameFacts, SceneNotes } from "../views/scene/sections";
import { Facts } from "./Facts";
import { Findings } from "./Findings";
import { PointTrace } from "./point/PointTrace";
import { Stack } from "./Stack";
import { TexelTrace } from "./TexelTrace";
import { UsedBy } from "./UsedBy";
import { Wearers } from "./Wearers";

interface PaletteProps {
  swatches: Swatch[];
  file: string;
  isReplaced: boolean;
}

function Palette({ swatches, file, isReplaced }: PaletteProps): JSX.Element {
  return (
    <section>
      <h2>
        {isReplaced ? "Its own palette, not in use" : "Palette"} ({swatches.length})
      </h2>
      <div class="palette" role="img" aria-label={`${swatches.length} colours`}>
        {swatches.map(({ colour, span }, index) => (
          <span
            key={index}
            title={`${index}: ${colour}`}
            style={{ background: colour }}
            onPointerUp={() => span && showBytes(file, span)}
          />
        ))}
      </div>
    </section>
  );
}

function UsersNote({ row: { remark } }: { row: Row }): JSX.Element | null {
  if (!remark?.note) return null;
  return (
    <section>
      <h2>Your note</h2>
      <Note remark={remark} />
    </section>
  );
}

/** A scene's findings come before the stack, which is about just one surface of one of its objects. */
function OfScene(props: BodyProps<"object"> & { scene: SceneView }): JSX.Element {
  const { view, body, look, scene } = props;
  return (
    <>
      <Items {...props} selected={scene.selected} />
      <PointTrace {...props} />
      <FrameFacts facts={view.facts} frame={scene.frame} />
      {body.note && <SceneNotes note={body.note} />}
      <Findings view={view} />
      {body.surface && <Stack {...body} surface={body.surface} look={look} />}
      <UsersNote row={view.row} />
    </>
  );
}

function OfOthers(props: Shown): JSX.Element {
  const { view, look, revision } = props;
  const { body, facts, row } = view;
  const { address } = row;
  const isFlat = body.type === "picture" || body.type === "material";
  // A model's mention of a material that is missing has no picture, but is worn all the same.
  const canBeWorn = isFlat || (body.type === "nothing" && row.kind === "reference");
  return (
    <>
      {(isFlat || body.type === "gauge") && <TexelTrace {...props} />}
      {body.type === "object" && <PointTrace {...props} body={body} />}
      {body.type === "object" && body.surface && <Stack {...body} surface={body.surface} look={look} />}
      <UsersNote row={row} />
      {canBeWorn && <Wearers {...{ address, revision }} />}
      <Findings view={view} />
      {facts.length > 0 && (
        <section>
          <h2>Details</h2>
          <Facts facts={facts} />
        </section>
      )}
      {body.type === "picture" && body.palette.length > 0 && (
        <Palette swatches={body.palette} file={address.path} isReplaced={body.appliedPalette !== undefined} />
      )}
    </>
  );
}

export function Details(props: Shown): JSX.Element {
  const { body } = props.view;
  return (
    <aside class="details" aria-label="Details" tabIndex={0}>
      {body.type === "object" && body.scene ? (
        <OfScene {...props} body={body} scene={body.scene} />
      ) : (
        <OfOthers {...props} />
      )}
      <UsedBy view={props.view} />
    </aside>
  );
}
