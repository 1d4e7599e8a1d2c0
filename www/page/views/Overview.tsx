import type { JSX } from "preact";
import type { Cause, Count, Finding, Kind, Lack, MissingMap, MissingObject, Status } from "#core";
import { ask } from "../engine";
import { MISSING_MAPS, MISSING_OBJECTS, type Offer, REPORT } from "../export/offers";
import { useRows } from "../lists/rows";
import { Decisions } from "../notes/Decisions";
import { SubstituteControls } from "../notes/Guesses";
import { revision } from "../state/catalog";
import { chooseOtherArchive } from "../state/diff";
import { attempt } from "../state/notices";
import { narrow, open } from "../state/view";
import { counted, grouped, plain, spaced } from "../text";
import { useFirst } from "../widgets/first";
import { useAnswer } from "../widgets/hooks";
import { Mark, toneOf } from "../widgets/marks";

const KIND_LABELS: Record<string, [one: string, several: string]> = {
  model: ["Model", "Models"],
  object: ["Object", "Objects"],
  scene: ["Scene", "Scenes"],
  library: ["Library", "Libraries"],
  image: ["Image", "Images"],
  gauge: ["Gauge", "Gauges"],
  table: ["Colour table", "Colour tables"],
  settings: ["MOD file", "MOD files"],
  other: ["Other file", "Other files"],
};

function KindCount({ name, count }: Count<Kind>): JSX.Element {
  const [one, several] = KIND_LABELS[name] ?? [name, name];
  return (
    <button type="button" onClick={() => narrow(several, { kind: name })}>
      <strong>{grouped(count)}</strong> <span>{count === 1 ? one : several}</span>
    </button>
  );
}

/** A project's folder is mostly opened for its scene. The overview still comes first, since it says what that lacks. */
function LoneScene(): JSX.Element | null {
  const scene = useRows({ kind: "scene" }).at(0);
  if (!scene) return null;
  return (
    <button type="button" class="primary name" onClick={() => open(scene.address)}>
      Open {plain(scene.name)}
    </button>
  );
}

function Statuses({ statuses }: { statuses: Count<Status>[] }): JSX.Element {
  return (
    <section>
      <h2>Materials, by how their chain ends</h2>
      <div class="proportions" aria-hidden="true">
        {statuses.map(({ name, count }) => (
          <span key={name} class={toneOf(name)} style={{ flexGrow: count }} />
        ))}
      </div>
      <div class="counts">
        {statuses.map(({ name, count }) => (
          <button type="button" key={name} onClick={() => narrow(spaced(name), { status: name })}>
            <strong>{grouped(count)}</strong>{" "}
            <span>
              <Mark tone={toneOf(name)} label={toneOf(name)} /> {spaced(name)}
            </span>
          </button>
        ))}
      </div>
    </section>
  );
}

interface MissingProps {
  title: string;
  csv: Offer;
  /** What each file's counts are of. The first ranks the files. */
  columns: string[];
  missing: Lack;
  files: ((MissingMap | MissingObject) & { counts: number[] })[];
}

function Missing({ title, csv, columns, missing, files }: MissingProps): JSX.Element {
  const { first, more } = useFirst(title, files, 10);
  const most = Math.max(1, files[0]?.counts[0] ?? 1);
  return (
    <section>
      <div class="row">
        <h2 class="grow">
          {title} ({grouped(files.length)})
        </h2>
        <button type="button" onClick={() => attempt("The list could not be exported.", csv.run)}>
          Export CSV
        </button>
      </div>
      <table>
        <thead>
          <tr>
            <th>File to ask for</th>
            {columns.map((column) => (
              <th key={column} class="number">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {first.map(({ name, counts, substitute, suggestions = [] }) => (
            <tr key={name}>
              <td class="ranked" style={{ "--share": (counts[0] ?? 0) / most }}>
                <div>
                  <button
                    type="button"
                    class="link wanted"
                    onClick={() => narrow(`Waiting for ${name}`, { missing: name })}
                  >
                    {plain(name)}
                  </button>
                  <SubstituteControls wanted={{ missing, name }} near={suggestions} current={substitute} />
                </div>
              </td>
              {counts.map((count, at) => (
                <td key={columns[at]} class="number">
                  {grouped(count)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}

function MissingMaps({ maps }: { maps: MissingMap[] }): JSX.Element {
  const files = maps.map((map) => ({ ...map, counts: [map.models, map.materials] }));
  return (
    <Missing
      title="Missing maps"
      missing="map"
      csv={MISSING_MAPS}
      columns={["Models", "Materials"]}
      files={files}
    />
  );
}

function MissingObjects({ objects }: { objects: MissingObject[] }): JSX.Element {
  const files = objects.map((object) => ({ ...object, counts: [object.scenes] }));
  return (
    <Missing
      title="Missing objects"
      missing="object"
      csv={MISSING_OBJECTS}
      columns={["Scenes"]}
      files={files}
    />
  );
}

const withItsFile = ({ file, message }: Finding): string =>
  message.startsWith(`${file} `) ? message : `${file}: ${message}`;

function Causes({ causes }: { causes: Cause[] }): JSX.Element {
  const { first, more } = useFirst("Findings", causes, 24);
  return (
    <section>
      <div class="row">
        <h2>Findings, by cause</h2>
      </div>
      {first.map(({ code, subject, title, severity, count, files, marked, example }) => {
        const heading = subject ? `${title}: ${subject}` : title;
        return (
          <button
            type="button"
            class="cause"
            key={code + subject}
            onClick={() => narrow(heading, { code, subject })}
          >
            <Mark tone={severity} label={severity} />
            <span class="name">{plain(heading)}</span>
            <span class="quiet">
              {grouped(count)} in {counted(files, "file")}
              {marked ? `, ${grouped(marked)} marked` : ""}
            </span>
            <span class="note quiet">{plain(withItsFile(example))}</span>
          </button>
        );
      })}
      {more}
    </section>
  );
}

export function Overview(): JSX.Element {
  const { value: overview, problem, isStale } = useAnswer(() => ask("overview"), [revision.value]);
  if (!overview)
    return (
      <p class="placeholder" role="status">
        {plain(problem ?? "Following the chains…")}
      </p>
    );
  const hasOneScene = overview.kinds.some(({ name, count }) => name === "scene" && count === 1);
  return (
    <div class="overview">
      {isStale && <progress class="recounting" aria-label="Recounting" />}
      <h1>{overview.verdict}</h1>
      <section>
        <div class="row wrap">
          <h2 class="grow">{counted(overview.files, "file")}</h2>
          {hasOneScene && <LoneScene />}
          <button type="button" onClick={() => attempt("The report could not be exported.", REPORT.run)}>
            Export report
          </button>
          <button type="button" onClick={chooseOtherArchive}>
            Compare with another archive
          </button>
        </div>
        <div class="counts">
          {overview.kinds.map((kind) => (
            <KindCount key={kind.name} {...kind} />
          ))}
        </div>
      </section>
      {overview.statuses.length > 0 && <Statuses statuses={overview.statuses} />}
      <div class="columns">
        {overview.missingMaps.length > 0 && <MissingMaps maps={overview.missingMaps} />}
        {overview.missingObjects.length > 0 && <MissingObjects objects={overview.missingObjects} />}
        <Decisions />
        {overview.causes.length > 0 && <Causes causes={overview.causes} />}
      </div>
    </div>
  );
}
