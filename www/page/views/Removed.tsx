import type { JSX } from "preact";
import { fileName } from "../../shared/paths";
import { putBack, removalOf } from "../state/removal";
import { go } from "../state/view";
import { plain } from "../text";

/** Stands for a view that Back or Forward has reached, but whose file is no longer open. */
export function Removed({ path }: { path: string }): JSX.Element {
  const removal = removalOf(path);
  return (
    <div class="placeholder removed">
      <h1>{`${plain(fileName(path))} is ${removal ? "no longer" : "not"} open`}</h1>
      {!removal && <p>Drop it here to see this view.</p>}
      <div class="row wrap">
        {removal && (
          <button type="button" class="primary" onClick={() => putBack(removal)}>
            Put back {plain(removal.what)}
          </button>
        )}
        <button type="button" onClick={() => go({})}>
          Go on without it
        </button>
      </div>
    </div>
  );
}
