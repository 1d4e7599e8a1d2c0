import type { JSX } from "preact";
import { fileCount, shown } from "../state/catalog";
import { dialog, go } from "../state/view";
import { canCompare, toggleBytes } from "../views/Item";
import { Dialog } from "../widgets/Dialog";
import { toggleTheme } from "./theme";

export const focus = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();
export const choose = (input: "files" | "folder"): void => document.getElementById(`open-${input}`)?.click();

const whenOpen = (action: () => unknown) => (): unknown => fileCount.value > 0 && action();

function compare(): void {
  if (shown.value?.view && canCompare(shown.value.view)) dialog.value = "compare";
}

const SHORTCUTS: [key: string, meaning: string, action: () => unknown][] = [
  ["/", "Search", () => focus("#search")],
  ["o", "Open files", () => choose("files")],
  ["f", "Go to the list", () => focus(".sidebar .entries")],
  ["v", "Go to the viewer", () => focus("main .pane, main .tile")],
  ["h", "Overview", whenOpen(() => go({}))],
  ["c", "Contact sheet", whenOpen(() => go({ sheet: true }))],
  ["b", "Show or hide the bytes", toggleBytes],
  ["d", "Compare", compare],
  ["s", "Share", whenOpen(() => (dialog.value = "share"))],
  ["e", "Export", whenOpen(() => (dialog.value = "export"))],
  ["t", "Light or dark", toggleTheme],
  ["?", "This sheet", () => (dialog.value = "keys")],
];

const IN_PLACE = [
  ["↑ ↓ Enter", "In a list: move and open; ← → close and open a folder"],
  ["Delete", "In the list: remove the file or folder"],
  ["Arrows", "On a picture: trace a pixel. On a model: turn it. Shift goes faster, or slides"],
  ["+ − 0", "Zoom in, out and to fit"],
  ["Enter", "On a model: trace the middle"],
  ["Alt ← →", "Back and forward"],
];

export function followKeys(): void {
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("input:not([type=range], [type=checkbox]), select");
    const shortcut = SHORTCUTS.find(([key]) => key === event.key);
    if (!shortcut || isTyping || dialog.value || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    shortcut[2]();
  });
}

export function KeysDialog(): JSX.Element {
  return (
    <Dialog title="Keyboard">
      <dl class="facts keys">
        {[...SHORTCUTS, ...IN_PLACE].map(([key, meaning]) => (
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
