import { openDropped } from "../files/open";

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
    if (event.dataTransfer) openDropped(event.dataTransfer);
  });
}
