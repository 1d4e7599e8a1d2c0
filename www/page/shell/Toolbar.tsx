import type { JSX } from "preact";
import { openFiles, openFolder } from "../files/open";
import { openSample } from "../share/receive";
import { fileCount } from "../state/catalog";
import { dialog, listIsOpen, search } from "../state/view";
import { choose, focus } from "./keys";
import { toggleTheme } from "./theme";

/** Empties the input, so that the same files can be picked again. */
function taken(input: HTMLInputElement): File[] {
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}

function onSearchKey(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  focus(".sidebar .entries");
  document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
}

function onSearch(text: string): void {
  search.value = text;
  listIsOpen.value = true;
}

export function Toolbar(): JSX.Element {
  const isEmpty = fileCount.value === 0;
  return (
    <header class="toolbar">
      <span class="brand">Texeltrace</span>
      {!isEmpty && (
        <button
          type="button"
          class="narrow-only"
          aria-pressed={listIsOpen.value}
          onClick={() => (listIsOpen.value = !listIsOpen.value)}
        >
          List
        </button>
      )}
      <button type="button" onClick={() => choose("files")}>
        Open files
      </button>
      <button type="button" onClick={() => choose("folder")}>
        Open folder
      </button>
      <button type="button" onClick={openSample}>
        Sample
      </button>
      <input
        id="open-files"
        type="file"
        multiple
        hidden
        onChange={(event) => openFiles(taken(event.currentTarget))}
      />
      <input
        id="open-folder"
        type="file"
        hidden
        {...{ webkitdirectory: true }}
        onChange={(event) => openFolder(taken(event.currentTarget))}
      />
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search files, materials, textures   /"
        disabled={isEmpty}
        value={search.value}
        onInput={(event) => onSearch(event.currentTarget.value)}
        onKeyDown={onSearchKey}
      />
      <button type="button" disabled={isEmpty} onClick={() => (dialog.value = "share")}>
        Share
      </button>
      <button type="button" disabled={isEmpty} onClick={() => (dialog.value = "export")}>
        Export
      </button>
      <button type="button" onClick={toggleTheme}>
        Theme
      </button>
      <button
        type="button"
        class="wide-only"
        aria-label="Keyboard shortcuts"
        onClick={() => (dialog.value = "keys")}
      >
        ?
      </button>
    </header>
  );
}
