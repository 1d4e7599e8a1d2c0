/** The open files that a view does not use: assets, which a saved page may add, and the rest, which never go. */

import type { JSX } from "preact";
import { fileCount } from "../state/catalog";
import { counted } from "../text";
import { useAnswer } from "../widgets/hooks";
import { allAssets } from "./contents";
import { FileList } from "./FileList";

interface Props {
  used: string[];
  onSave(paths: string[]): void;
}

async function assetsBeside(used: string[]): Promise<string[]> {
  const isUsed = new Set(used);
  const assets = await allAssets();
  return assets.filter((path) => !isUsed.has(path));
}

export function OtherFiles({ used, onSave }: Props): JSX.Element | null {
  const { value: others, isStale } = useAnswer(() => assetsBeside(used), [used]);
  if (!others || isStale) return null;
  const withheld = fileCount.value - used.length - others.length;
  return (
    <>
      {others.length > 0 && (
        <section class="other-assets">
          <FileList heading="“Save with all” adds" paths={others} />
          <button type="button" onClick={() => onSave([...used, ...others])}>
            Save with all {counted(used.length + others.length, "file")}
          </button>
        </section>
      )}
      {withheld > 0 && (
        <p class="quiet">
          Left out: {counted(withheld, "other file")}. Notes, dot files, unused photographs and unreadable
          files stay with you.
        </p>
      )}
    </>
  );
}
