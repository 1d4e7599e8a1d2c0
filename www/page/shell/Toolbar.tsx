import type { JSX } from "preact";
import { openPickedFiles, openPickedFolder } from "../files/open";
import { openSample } from "../share/receive";
import { fileCount } from "../state/catalog";
import { chooseFirstRow, searchFor, setListOpen } from "../state/list";
import { dialog, listIsOpen, search } from "../state/view";
import { chooseFiles, chooseFolder, focusList, takeFiles } from "./elements";
import { isNarrow } from "./screen";
import { toggleTheme } from "./theme";

/** Down goes on to the first match, and Enter opens it. */
function onSearchKey(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  focusList();
  void chooseFirstRow(event.key === "ArrowDown");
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
          onClick={() => setListOpen(!listIsOpen.value)}
        >
          List
        </button>
      )}
      <button type="button" onClick={chooseFiles}>
        Open files
      </button>
      <button type="button" onClick={chooseFolder}>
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
        onChange={(event) => openPickedFiles(takeFiles(event.currentTarget))}
      />
      <input
        id="open-folder"
        type="file"
        hidden
        {...{ webkitdirectory: true }}
        onChange={(event) => openPickedFolder(takeFiles(event.currentTarget))}
      />
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder={isNarrow.value ? "Search" : "Search files, materials, textures   /"}
        disabled={isEmpty}
        value={search.value}
        onInput={(event) => searchFor(event.currentTarget.value)}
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
