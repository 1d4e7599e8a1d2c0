import type { JSX } from "preact";
import { range } from "../../shared/collections";
import { sizeOfPath } from "../engine/journal";
import { Virtual } from "../lists/Virtual";
import { counted, fileSize, plain } from "../text";

const ROW_HEIGHT = 20;
const ROWS_IN_SIGHT = 6.5;

export const totalSize = (paths: string[]): number => paths.reduce((sum, path) => sum + sizeOfPath(path), 0);

function FileRow({ path = "" }: { path: string | undefined }): JSX.Element {
  return (
    <li>
      <span class="name" title={plain(path)}>
        {plain(path)}
      </span>
      <span class="quiet">{fileSize(sizeOfPath(path))}</span>
    </li>
  );
}

/** Every file that would be shared, however many there are. */
export function FileList({ heading, paths }: { heading: string; paths: string[] }): JSX.Element {
  return (
    <>
      <h3>
        {heading} {counted(paths.length, "file")}, {fileSize(totalSize(paths))}
      </h3>
      <Virtual
        class="file-list"
        role="group"
        aria-label={heading}
        tabIndex={0}
        style={{ height: `${Math.min(paths.length, ROWS_IN_SIGHT) * ROW_HEIGHT}px` }}
        count={paths.length}
        rowHeight={ROW_HEIGHT}
      >
        {(first, end) => (
          <ul>
            {range(first, end).map((at) => (
              <FileRow key={at} path={paths[at]} />
            ))}
          </ul>
        )}
      </Virtual>
    </>
  );
}
