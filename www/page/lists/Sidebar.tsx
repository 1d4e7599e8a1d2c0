import type { JSX } from "preact";
import type { Row } from "#core";
import { KeptBar } from "../keep/KeptDialog";
import { MarkFilter } from "../notes/MarkControls";
import { OfflineNote } from "../shell/OfflineNote";
import { isNarrow } from "../shell/screen";
import { fileCount, focus } from "../state/catalog";
import { chooseRow, isTree, listQuery, narrowToKind, showAllFiles } from "../state/list";
import { closeAll, closeFile, closeFolder } from "../state/removal";
import { address, adjustList, endRun, go, list, listIsOpen, sheet, showRows } from "../state/view";
import { counted, grouped, plain } from "../text";
import { CloseButton, type Option, Segments } from "../widgets/controls";
import { RowList } from "./RowList";
import { type Rows, useRows } from "./rows";

const ARCHIVE_VIEWS: Option[] = [
  ["overview", "Overview"],
  ["sheet", "Contact sheet"],
];

const USER_KINDS: Option[] = [
  ["", "All"],
  ["model", "Models"],
];

function closeRow({ address: { path, part }, folder }: Row): void {
  if (folder) closeFolder(path);
  else if (!part) closeFile(path);
}

/** Which view of the whole archive is on screen, if one is. */
function archiveView(): string | undefined {
  if (address.value) return undefined;
  return sheet.value ? "sheet" : "overview";
}

function Focus(): JSX.Element {
  return (
    <div class="row filter">
      <span class="grow">Only the folder “{plain(focus.value)}”</span>
      <button type="button" class="bare" onClick={() => showRows({ focus: undefined })}>
        Include my files
      </button>
    </div>
  );
}

function Narrowing({ rows }: { rows: Rows }): JSX.Element {
  const { filter } = list.value;
  const hasModels = filter && (filter.query.usedBy || filter.query.missing);
  return (
    <>
      <div class="row filter">
        <span class="grow" role="status">
          {plain(filter?.label ?? "Search")}: {rows.isStale ? "…" : grouped(rows.total)}
        </span>
        <CloseButton label="Show all files" onClick={showAllFiles} />
      </div>
      {hasModels && (
        <Segments
          label="Kind of user"
          options={USER_KINDS}
          value={filter.query.kind ?? ""}
          onChange={(kind) => narrowToKind(filter, kind ? "model" : undefined)}
        />
      )}
    </>
  );
}

export function Sidebar(): JSX.Element {
  const query = listQuery.value;
  const rows = useRows(query);
  const coversPage = listIsOpen.value && isNarrow.value;
  return (
    <section
      class={listIsOpen.value ? "sidebar open" : "sidebar"}
      role={coversPage ? "main" : "navigation"}
      aria-label="Files"
      onFocusOut={() => endRun("browsing")}
    >
      {coversPage && <h1 class="unseen">Files</h1>}
      <Segments
        label="Whole archive"
        options={ARCHIVE_VIEWS}
        value={archiveView()}
        onChange={(id) => go({ sheet: id === "sheet" })}
      />
      <MarkFilter />
      {focus.value && <Focus />}
      {!isTree.value && <Narrowing rows={rows} />}
      <RowList
        label="Files and parts"
        {...{ query, rows }}
        isTree={isTree.value}
        current={address.value}
        cursor={{ row: list.value.cursor, moveTo: (cursor) => adjustList({ cursor }) }}
        onChoose={chooseRow}
        onRemove={closeRow}
      />
      <KeptBar />
      <div class="row foot">
        <span class="grow quiet">{counted(fileCount.value, "file")}</span>
        <OfflineNote />
        <button type="button" class="bare" onClick={closeAll}>
          Close all
        </button>
      </div>
    </section>
  );
}
