import type { JSX } from "preact";
import type { View } from "#core";
import { Details } from "../details/Details";
import { MarkButton } from "../notes/MarkControls";
import { closeFile } from "../state/removal";
import { type Shown, shown, toggleBytes } from "../state/selection";
import { bytes, dialog } from "../state/view";
import { fileSize, kindBeside, plain } from "../text";
import { Toggle } from "../widgets/controls";
import { Chains, FirstBreak } from "./Chains";
import { Gauge } from "./Gauge";
import { MaterialView } from "./Material";
import { ModelView } from "./model/ModelView";
import { PictureView } from "./Picture";
import { Sheet } from "./Sheet";
import { SceneView } from "./scene/SceneView";

function Body(props: Shown): JSX.Element {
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
      if (body.scene) return <SceneView {...props} body={body} scene={body.scene} />;
      return <ModelView {...props} body={body} />;
    case "nothing":
      return <p class="placeholder">{plain(body.reason)}</p>;
  }
}

/** What a file or part is, and where. */
function subtitleOf({ row, size }: View): string {
  if (row.address.part) {
    const relation = row.kind === "reference" ? "material used by" : `${kindBeside(row.kind, row.name)} in`;
    return `${relation} ${row.address.path}`;
  }
  const kind = `${row.format}, ${fileSize(size)}`;
  return row.note ? `${kind}, in ${row.note}` : kind;
}

export function Item(): JSX.Element {
  const selection = shown.value;
  if (!selection?.view)
    return (
      <p class="placeholder" role="status">
        {plain(selection?.problem ?? "Reading…")}
      </p>
    );
  const { view } = selection;
  const { row, body } = view;
  const isScene = body.type === "object" && body.scene !== undefined;
  return (
    <div class={`item of-${body.type} ${isScene ? "of-scene" : ""}`}>
      <div class="screen">
        <div class="titlebar">
          <h1>{plain(row.name)}</h1>
          {row.isSubstituted && <span class="guess-label">substituted</span>}
          <span class="quiet grow note">{plain(subtitleOf(view))} </span>
          <MarkButton row={row} />
          <Toggle isOn={bytes.value !== undefined} onChange={toggleBytes}>
            Bytes
          </Toggle>
          <button type="button" onClick={() => (dialog.value = "compare")}>
            Compare
          </button>
          <button type="button" onClick={() => closeFile(row.address.path)}>
            Remove file
          </button>
        </div>
        <FirstBreak view={view} />
        <Body {...selection} />
      </div>
      {(view.chains.length > 0 || body.type === "object") && <Chains view={view} />}
      <Details {...selection} />
    </div>
  );
}
