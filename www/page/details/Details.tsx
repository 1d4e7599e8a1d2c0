import type { JSX } from "preact";
import type { Finding, Look, Swatch, View } from "#core";
import { ask } from "../engine";
import { hover, narrow, open, pixel, showBytes } from "../state/view";
import { grouped, keyOf, kindOf, plain } from "../text";
import { Mark, RowMark } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";
import { Facts } from "./Facts";
import { PointTrace } from "./PointTrace";
import { Stack } from "./Stack";

interface Props {
  view: View;
  look: Look;
  revision: number;
}

function TexelTrace({
  view: {
    row: { address },
  },
  look,
  revision,
}: Props): JSX.Element {
  const at = hover.value ?? pixel.value;
  const question = async () =>
    at && { at, of: keyOf(address), steps: await ask("trace", address, look, ...at) };
  const { value } = useAnswer(question, [keyOf(address), look, revision, String(at)]);
  const trace = at && value?.of === keyOf(address) ? value : undefined;
  return (
    <section class="trace" aria-label="Texel trace">
      <h2>
        Texel trace{" "}
        {trace && (
          <span class="mono">
            {trace.at.join(", ")}
            {String(pixel.value) === String(trace.at) && " (pinned)"}
          </span>
        )}
      </h2>
      {trace ? (
        <Facts facts={trace.steps} isSequence />
      ) : (
        <p class="quiet">Point at a pixel to read how it came to be. Click to pin it.</p>
      )}
    </section>
  );
}

function Palette({ swatches, file }: { swatches: Swatch[]; file: string }): JSX.Element {
  return (
    <section>
      <h2>Palette ({swatches.length})</h2>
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

function Findings({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <section aria-label="Findings">
      <h2>Findings</h2>
      {findings.map(({ severity, code, message, file, offset, length, line }, at) => (
        <p key={at} class="finding">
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
          </span>
        </p>
      ))}
    </section>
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
          onClick={() => open(user.address)}
        >
          <span class="tag">{kindOf(user)}</span>
          <span class="name grow">
            {plain(user.name)} <span class="quiet">{plain(user.note)}</span>
          </span>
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

export function Details(props: Props): JSX.Element {
  const { view, look, revision } = props;
  const {
    body,
    facts,
    findings,
    row: { address },
  } = view;
  return (
    <aside class="details" aria-label="Details" tabIndex={0}>
      {(body.type === "picture" || body.type === "material") && <TexelTrace {...props} />}
      {body.type === "object" && <PointTrace path={address.path} {...{ look, revision }} />}
      {body.type === "object" && body.surface && (
        <Stack surfaces={body.surfaces} surface={body.surface} look={look} />
      )}
      {findings.length > 0 && <Findings findings={findings} />}
      {facts.length > 0 && (
        <section>
          <h2>Details</h2>
          <Facts facts={facts} />
        </section>
      )}
      {body.type === "picture" && body.palette.length > 0 && (
        <Palette swatches={body.palette} file={address.path} />
      )}
      <UsedBy view={view} />
    </aside>
  );
}
