/** The keys that work anywhere on the page. */

import { refresh } from "../files/refresh";
import { markingOf, openQuestion } from "../notes/questions";
import { fileCount } from "../state/catalog";
import { setListOpen } from "../state/list";
import { shown, toggleBytes } from "../state/selection";
import { dialog, go } from "../state/view";
import { chooseFiles, focusList, focusSearch, focusViewer } from "./elements";
import { isForPage } from "./presses";
import { toggleTheme } from "./theme";

interface Shortcut {
  key: string;
  meaning: string;
  act(): unknown;
  needsFiles?: boolean;
}

function compare(): void {
  if (shown.value?.view) dialog.value = "compare";
}

function mark(): void {
  const view = shown.value?.view;
  if (view) openQuestion(markingOf(view.row));
}

/** On a narrow screen, the list and the viewer must first change places. */
function goToPane(isList: boolean, focus: () => void): void {
  if (setListOpen(isList)) requestAnimationFrame(focus);
  else focus();
}

export const SHORTCUTS: Shortcut[] = [
  { key: "/", meaning: "Search", act: focusSearch },
  { key: "o", meaning: "Open files", act: chooseFiles },
  { key: "r", meaning: "Refresh from disk", act: refresh, needsFiles: true },
  { key: "f", meaning: "Go to the list", act: () => goToPane(true, focusList) },
  { key: "v", meaning: "Go to the viewer", act: () => goToPane(false, focusViewer) },
  { key: "h", meaning: "Overview", act: () => go({}), needsFiles: true },
  { key: "c", meaning: "Contact sheet", act: () => go({ sheet: true }), needsFiles: true },
  { key: "b", meaning: "Show or hide the bytes", act: toggleBytes },
  { key: "d", meaning: "Compare", act: compare },
  { key: "m", meaning: "Mark, and write a note", act: mark },
  { key: "s", meaning: "Share", act: () => (dialog.value = "share"), needsFiles: true },
  { key: "e", meaning: "Export", act: () => (dialog.value = "export"), needsFiles: true },
  { key: "t", meaning: "Light or dark", act: toggleTheme },
  { key: "?", meaning: "This sheet", act: () => (dialog.value = "keys") },
];

export function followKeys(): void {
  addEventListener("keydown", (event) => {
    const shortcut = SHORTCUTS.find(({ key }) => key === event.key);
    if (!shortcut || !isForPage(event)) return;
    event.preventDefault();
    if (!shortcut.needsFiles || fileCount.value > 0) shortcut.act();
  });
}
