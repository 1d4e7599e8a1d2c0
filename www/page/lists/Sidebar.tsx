import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Row } from "#core";
import { toggled } from "../../shared/collections";
import { closeAll, closeFile, closeFolder, fileCount, focus, focusOn } from "../state/catalog";
import { address, filter, go, listIsOpen, open, search, sheet, showAllFiles } from "../state/view";
import { counted, grouped, plain } from "../text";
import { Segments } from "../widgets/controls";
import { RowList } from "./RowList";
import { useRows } from "./rows";

function closeRow({ address: { path, part }, folder }: Row): void {
  if (folder) void closeFolder(path);
  else if (!part) void closeFile(path);
}

/** Which view of the whole archive is on screen, if one is. */
function archiveView(): string | undefined {
  if (address.value) return undefined;
  return sheet.value ? "sheet" : "overview";
}

export function Sidebar(): JSX.Element {
  const [toggledFolders, setToggledFolders] = useState<string[]>([]);
  const text = search.value.trim();
  const narrowed = filter.value;
  const isTree = !text && !narrowed;
  const query = isTree ? { toggled: toggledFolders } : { ...narrowed?.query, text };
  const rows = useRows(query);

  const choose = ({ address: target, folder }: Row, isBrowsing: boolean): void => {
    if (folder) setToggledFolders(toggled(toggledFolders, target.path));
    else open(target, { replace: isBrowsing });
    listIsOpen.value = isBrowsing || folder !== undefined;
  };

  return (
    <nav class={listIsOpen.value ? "sidebar open" : "sidebar"} aria-label="Files">
      <Segments
        label="Whole archive"
        options={[
          ["overview", "Overview"],
          ["sheet", "Contact sheet"],
        ]}
        value={archiveView()}
        onChange={(id) => go({ sheet: id === "sheet" })}
      />
      {focus.value && (
        <div class="row filter">
          <span class="grow">Only the folder “{focus.value}”</span>
          <button type="button" class="bare" onClick={() => focusOn("")}>
            Include my files
          </button>
        </div>
      )}
      {!isTree && (
        <div class="row filter">
          <span class="grow" role="status">
            {plain(narrowed?.label ?? "Search")}: {rows.isStale ? "…" : grouped(rows.total)}
          </span>
          <button type="button" class="bare" aria-label="Show all files" onClick={showAllFiles}>
            ✕
          </button>
        </div>
      )}
      <RowList
        label="Files and parts"
        {...{ query, rows, isTree }}
        current={address.value}
        onChoose={choose}
        onRemove={closeRow}
      />
      <div class="row foot">
        <span class="grow quiet">{counted(fileCount.value, "file")}</span>
        <button type="button" class="bare" onClick={closeAll}>
          Close all
        </button>
      </div>
    </nav>
  );
}
