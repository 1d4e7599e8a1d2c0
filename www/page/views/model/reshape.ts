import { batch } from "@preact/signals";
import { spot } from "../../state/view";
import { keepCamera, sceneCamera } from "../../viewer/orbit";

/** Makes a change that moves a model's surfaces. The camera stays, and the traced point, now in mid-air, goes. */
export function reshape(change: () => void): void {
  batch(() => {
    // A scene's camera does not fit itself to the mesh.
    if (!sceneCamera.value) keepCamera();
    spot.value = undefined;
    change();
  });
}
