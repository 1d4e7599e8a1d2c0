import { openDropped } from "../files/open";
import { compareWithDropped } from "../files/other";
import { fileCount } from "../state/catalog";
import { isChoosingArchive } from "../state/diff";

function highlight(isOn: boolean): void {
  document.body.classList.toggle("dropping", isOn);
}

/** Makes the whole window a drop target. */
export function followDrops(): void {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", (event) => {
    const hasLeftWindow = event.relatedTarget === null;
    if (hasLeftWindow) highlight(false);
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    const take = isChoosingArchive.value && fileCount.value > 0 ? compareWithDropped : openDropped;
    if (event.dataTransfer) take(event.dataTransfer);
  });
}
