import type { JSX } from "preact";
import type { Look, View } from "#core";
import { Details } from "../details/Details";
import { remove, shown } from "../state/catalog";
import { bytes, dialog, showBytes } from "../state/view";
import { fileSize, plain } from "../text";
import { Toggle } from "../widgets/controls";
import { Chains } from "./Chains";
import { Gauge } from "./Gauge";
import { MaterialView } from "./Material";
import { ObjectView } from "./Object";
import { PictureView } from "./Picture";
import { Sheet } from "./Sheet";

/** What every kind of body is given. */
export interface BodyProps<Type extends View["body"]["type"]> {
  view: View;
  body: Extract<View["body"], { type: Type }>;
  look: Look;
  revision: number;
}

function Body(props: { view: View; look: Look; revision: number }): JSX.Element {
  const { body } = props.view;
  switch (body.type) {
    case "picture":
      return <PictureView {...props} body={body} />;
    case "material":
      return <MaterialView {...props} body={body} />;
    case "sheet":
      return <Sheet {...props} body={body} />;
    case "gauge":
      return <Gauge {...props} body={body} />;
    case "object":
      return <ObjectView {...props} body={body} />;
    case "nothing":
      return <p class="placeholder">{plain(body.reason)}</p>;
  }
}

export function toggleBytes(): void {
  const view = shown.value?.view;
  if (bytes.value || !view) bytes.value = undefined;
  else showBytes(view.row.address.path, view.span);
}

export const canCompare = ({ body, row }: View): boolean =>
  ["picture", "material"].includes(body.type) || ["library", "table", "settings", "model"].includes(row.kind);

export function Item(): JSX.Element {
  const now = shown.value;
  if (!now?.view)
    return (
      <p class="placeholder" role="status">
        {plain(now?.problem ?? "Reading…")}
      </p>
    );
  const { view } = now;
  const { row } = view;
  return (
    <div class={`item of-${view.body.type}`}>
      <div class="screen">
        <div class="titlebar">
          <h1>{plain(row.name)}</h1>
          <span class="quiet grow note">
            {row.address.part
              ? `${row.kind === "reference" ? "material used by" : `${row.kind} in`} ${plain(row.address.path)}`
              : `${row.format}, ${fileSize(view.size)}${row.note && `, in ${plain(row.note)}`}`}
          </span>
          <Toggle isOn={bytes.value !== undefined} onChange={toggleBytes}>
            Bytes
          </Toggle>
          {canCompare(view) && (
            <button type="button" onClick={() => (dialog.value = "compare")}>
              Compare
            </button>
          )}
          <button type="button" onClick={() => remove(row.address.path)}>
            Remove file
          </button>
        </div>
        <Body {...now} />
      </div>
      {(view.chains.length > 0 || view.body.type === "object") && (
        <Chains chains={view.chains} current={row.address} />
      )}
      <Details {...now} />
    </div>
  );
}
