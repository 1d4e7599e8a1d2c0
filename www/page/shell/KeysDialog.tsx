import type { JSX } from "preact";
import { Dialog } from "../widgets/Dialog";
import { SHORTCUTS } from "./keys";

/** Keys that act on whatever has the focus. */
const LOCAL_KEYS = [
  { key: "↑ ↓ Enter", meaning: "In a list: move and open; ← → close and open a folder" },
  { key: "Delete", meaning: "In the list: remove the file or folder" },
  {
    key: "Arrows",
    meaning: "On a picture: trace a pixel. On a model: turn it. Shift goes faster, or slides",
  },
  { key: "+ − 0", meaning: "Zoom in, out and to fit. In a scene, 0 goes back to its camera" },
  { key: "Enter", meaning: "On a model: trace the middle" },
  { key: "Space , .", meaning: "In a scene: play or pause; a frame back, a frame on" },
  { key: "x i Enter", meaning: "In a scene's items: hide, solo, look at" },
  { key: "Alt ← →", meaning: "Back and forward" },
];

export function KeysDialog(): JSX.Element {
  return (
    <Dialog title="Keyboard">
      <dl class="facts keys">
        {[...SHORTCUTS, ...LOCAL_KEYS].map(({ key, meaning }) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
