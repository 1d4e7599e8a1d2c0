import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cause, Count, MissingMap, Status } from "#core";
import { ask } from "../engine";
import { MISSING_MAPS } from "../export/offers";
import { revision } from "../state/catalog";
import { attempt } from "../state/notices";
import { narrow } from "../state/view";
import { counted, grouped, plain, spaced } from "../text";
import { useAnswer } from "../widgets/hooks";
import { Mark, toneOf } from "../widgets/marks";

const KIND_LABELS: Record<string, string> = {
  model: "Models",
  object: "Objects",
  library: "Libraries",
  image: "Images",
  gauge: "Gauges",
  table: "Colour tables",
  settings: "MOD files",
  other: "Other files",
};

const MORE_AT_ONCE = 200;

/** The first few items, and more on request. */
function useFirst<T>(items: T[], few: number): { first: T[]; more: ComponentChildren } {
  const [count, setCount] = useState(few);
  const more = (
    <button type="button" class="bare more" onClick={() => setCount(count + MORE_AT_ONCE)}>
      Show more ({grouped(items.length - count)} left)
    </button>
  );
  return { first: items.slice(0, count), more: items.length > count && more };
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

function MissingMaps({ maps }: { maps: MissingMap[] }): JSX.Element {
  const { first, more } = useFirst(maps, 10);
  const most = Math.max(1, maps[0]?.models ?? 1);
  return (
    <section>
      <div class="row">
        <h2 class="grow">Missing maps ({grouped(maps.length)})</h2>
        <button type="button" onClick={() => attempt("The list could not be exported.", MISSING_MAPS.run)}>
          Export CSV
        </button>
      </div>
      <table>
        <thead>
          <tr>
            <th>File to ask for</th>
            <th class="number">Models</th>
            <th class="number">Materials</th>
          </tr>
        </thead>
        <tbody>
          {first.map(({ name, models, materials }) => (
            <tr key={name}>
              <td class="ranked" style={{ "--share": models / most }}>
                <button
                  type="button"
                  class="link"
                  onClick={() => narrow(`Waiting for ${name}`, { missing: name })}
                >
                  {plain(name)}
                </button>
              </td>
              <td class="number">{grouped(models)}</td>
              <td class="number">{grouped(materials)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}

function Causes({ causes }: { causes: Cause[] }): JSX.Element {
  const { first, more } = useFirst(causes, 24);
  return (
    <section>
      <div class="row">
        <h2>Findings, by cause</h2>
      </div>
      {first.map(({ code, subject, title, severity, count, files, example }) => {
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
            </span>
            <span class="note quiet">{plain(`${example.file}: ${example.message}`)}</span>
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
        {problem ?? "Following the chains…"}
      </p>
    );
  return (
    <div class="overview">
      {isStale && <progress class="recounting" aria-label="Recounting" />}
      <h1>{overview.verdict}</h1>
      <section>
        <h2>{counted(overview.files, "file")}</h2>
        <div class="counts">
          {overview.kinds.map(({ name, count }) => (
            <button
              type="button"
              key={name}
              onClick={() => narrow(KIND_LABELS[name] ?? name, { kind: name })}
            >
              <strong>{grouped(count)}</strong> <span>{KIND_LABELS[name] ?? name}</span>
            </button>
          ))}
        </div>
      </section>
      {overview.statuses.length > 0 && <Statuses statuses={overview.statuses} />}
      <div class="columns">
        {overview.missingMaps.length > 0 && <MissingMaps maps={overview.missingMaps} />}
        {overview.causes.length > 0 && <Causes causes={overview.causes} />}
      </div>
    </div>
  );
}
