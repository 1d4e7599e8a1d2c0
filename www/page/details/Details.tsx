import type { JSX } from "preact";
import type { Finding, Row, Swatch, View } from "#core";
import { fileName } from "../../shared/paths";
import { FindingMark } from "../notes/MarkControls";
import { Note } from "../notes/Signs";
import { openLinked, type Shown } from "../state/selection";
import { narrow, showBytes } from "../state/view";
import { counted, grouped, keyOf, kindOf, plain } from "../text";
import { Items } from "../views/scene/Items";
import { FrameFacts, SceneNotes } from "../views/scene/sections";
import { Mark, RowMark } from "../widgets/marks";
import { Facts } from "./Facts";
import { PointTrace } from "./point/PointTrace";
import { Stack } from "./Stack";
import { TexelTrace } from "./TexelTrace";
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

function FindingLine({ finding }: { finding: Finding }): JSX.Element {
  const { severity, code, message, file, offset, length, line } = finding;
  return (
    <p class="finding">
      <Mark tone={severity} label={severity} />
      <span>
        {plain(message)}{" "}
        <button
          type="button"
          class="link"
          title={code}
          onClick={() => showBytes(file, { start: offset, end: offset + length })}
        >
          {line ? `line ${line}` : `byte ${grouped(offset)}`}
        </button>
        <FindingMark finding={finding} />
      </span>
    </p>
  );
}

function Findings({ findings, more }: { findings: Finding[]; more: number }): JSX.Element {
  return (
    <section aria-label="Findings">
      <h2>Findings</h2>
      {findings.map((finding, at) => (
        <FindingLine key={at} finding={finding} />
      ))}
      {more > 0 && (
        <p class="quiet">{counted(more, "more finding")}, none graver than these. Export lists them all.</p>
      )}
    </section>
  );
}

/** A model's reference to a material stands for the model, whose name must not be what is cut off. */
function UserName({ user }: { user: Row }): JSX.Element {
  const isModel = user.kind === "reference";
  const name = isModel ? fileName(user.address.path) : user.name;
  const detail = isModel ? user.name : user.note;
  return (
    <span class="name grow">
      {plain(name)} <span class="quiet">{plain(detail)}</span>
    </span>
  );
}

function UsedBy({ view: { users, usage, row } }: { view: View }): JSX.Element {
  return (
    <section aria-label="Used by">
      <h2>Used by</h2>
      {users.length === 0 && <p class="quiet">Nothing that is open.</p>}
      {users.map((user) => (
        <button
          type="button"
          class="user"
          key={keyOf(user.address)}
          title={user.note}
          onClick={() => openLinked(user.address, user.kind)}
        >
          <span class="tag">{kindOf(user)}</span>
          <UserName user={user} />
          <RowMark row={user} />
        </button>
      ))}
      {usage && (
        <button
          type="button"
          class="link"
          onClick={() => narrow(`Users of ${row.name}`, { usedBy: row.address })}
        >
          List all: {usage}
        </button>
      )}
    </section>
  );
}

export function Details(props: Shown): JSX.Element {
  const { view, look, revision } = props;
  const { body, facts, findings } = view;
  const { address } = view.row;
  const scene = body.type === "object" ? body.scene : undefined;
  const isFlat = body.type === "picture" || body.type === "material";
  // A model's mention of a material that is missing has no picture, but is worn all the same.
  const canBeWorn = isFlat || (body.type === "nothing" && view.row.kind === "reference");
  // A scene's come before the stack, which is about just one surface of one of its objects.
  const faults = findings.length > 0 && <Findings findings={findings} more={view.moreFindings} />;
  return (
    <aside class="details" aria-label="Details" tabIndex={0}>
      {(isFlat || body.type === "gauge") && <TexelTrace {...props} />}
      {scene && <Items {...props} selected={scene.selected} />}
      {body.type === "object" && <PointTrace {...props} body={body} />}
      {scene && <FrameFacts facts={facts} frame={scene.frame} />}
      {body.type === "object" && scene && body.note && <SceneNotes note={body.note} />}
      {scene && faults}
      {body.type === "object" && body.surface && <Stack {...body} surface={body.surface} look={look} />}
      {view.row.remark?.note && (
        <section>
          <h2>Your note</h2>
          <Note remark={view.row.remark} />
        </section>
      )}
      {canBeWorn && <Wearers {...{ address, revision }} />}
      {!scene && faults}
      {facts.length > 0 && !scene && (
        <section>
          <h2>Details</h2>
          <Facts facts={facts} />
        </section>
      )}
      {body.type === "picture" && body.palette.length > 0 && (
        <Palette swatches={body.palette} file={address.path} isReplaced={body.appliedPalette !== undefined} />
      )}
      <UsedBy view={view} />
    </aside>
  );
}
