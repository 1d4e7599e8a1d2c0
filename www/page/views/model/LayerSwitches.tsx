import type { JSX } from "preact";
import type { Look } from "#core";
import { adjust } from "../../state/view";
import { counted } from "../../text";
import { Toggle } from "../../widgets/controls";

/** Solo and Hide go on acting when another surface's stack is on show, so the picture says that they do. */
export function LayerSwitches({ look: { solo, muted = [] } }: { look: Look }): JSX.Element {
  return (
    <>
      {solo !== undefined && (
        <Toggle isOn onChange={() => adjust({ solo: undefined })}>
          A texture layer is solo ✕
        </Toggle>
      )}
      {muted.length > 0 && (
        <Toggle isOn onChange={() => adjust({ muted: undefined })}>
          {counted(muted.length, "texture layer")} hidden ✕
        </Toggle>
      )}
    </>
  );
}
