import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Row } from "#core";
import { fileCount, remove, removeAll } from "../state/catalog";
import { address, filter, go, listIsOpen, open, search, sheet, toggled } from "../state/view";
import { counted, grouped, plain } from "../text";
import { Segments } from "../widgets/controls";
import { RowList } from "./RowList";
import { useRows } from "./rows";

export function Sidebar(): JSX.Element {
  const [folders, setFolders] = useState<string[]>([]);
  const [text, narrowed, at] = [search.value.trim(), filter.value, address.value];
  const isTree = !text && !narrowed;
  const query = isTree ? { toggled: folders } : { ...narrowed?.query, text };
  const rows = useRows(query);

  const choose = ({ address: target, folder }: Row, isBrowsing: boolean): void => {
    if (!folder) open(target, { replace: isBrowsing });
    else setFolders(toggled(folders, target.path));
    listIsOpen.value = isBrowsing || folder !== undefined;
  };
  const clear = (): void => {
    filter.value = undefined;
    search.value = "";
  };

  return (
    <nav class={listIsOpen.value ? "sidebar open" : "sidebar"} aria-label="Files">
      <Segments
        label="Whole archive"
        options={[
          ["overview", "Overview"],
          ["sheet", "Contact sheet"],
        ]}
        value={at ? undefined : sheet.value ? "sheet" : "overview"}
        onChange={(id) => go({ sheet: id === "sheet" })}
      />
      {!isTree && (
        <div class="row filter">
          <span class="grow" role="status">
            {plain(narrowed?.label ?? "Search")}: {rows.isStale ? "…" : grouped(rows.total)}
          </span>
          <button type="button" class="bare" aria-label="Show all files" onClick={clear}>
            ✕
          </button>
        </div>
      )}
      <RowList
        label="Files and parts"
        {...{ query, rows, isTree }}
        current={at}
        onChoose={choose}
        onRemove={({ address: { path, part }, folder }) => part || remove(path, folder !== undefined)}
      />
      <div class="row foot">
        <span class="grow quiet">{counted(fileCount.value, "file")}</span>
        <button type="button" class="bare" onClick={removeAll}>
          Close all
        </button>
      </div>
    </nav>
  );
}
