import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { compareWithPickedFolder, compareWithZip } from "../../files/other";
import { takeFiles } from "../../shell/elements";
import { otherArchive } from "../../state/diff";
import { go } from "../../state/view";
import { plain } from "../../text";
import { Heading } from "../../widgets/Heading";

function onZipChosen(input: HTMLInputElement): void {
  const [zip] = takeFiles(input);
  if (zip) compareWithZip(zip);
}

/** Asks for the archive to compare the open files with. */
export function Chooser(): JSX.Element {
  const folderInput = useRef<HTMLInputElement>(null);
  const zipInput = useRef<HTMLInputElement>(null);
  const last = otherArchive.value;
  return (
    <div class="welcome diff-chooser">
      <Heading>Compare with another archive</Heading>
      <p>
        Drop its folder or zip anywhere on this page. You will see the files that were added, removed and
        changed, and the chains that broke or mended.
      </p>
      <div class="row wrap">
        <button type="button" class="primary" onClick={() => folderInput.current?.click()}>
          Choose a folder
        </button>
        <button type="button" onClick={() => zipInput.current?.click()}>
          Choose a zip
        </button>
        {last && (
          <button type="button" class="name" onClick={() => go({ diff: {} })}>
            Use {plain(last.name)} again
          </button>
        )}
        <button type="button" onClick={() => go({})}>
          Cancel
        </button>
      </div>
      <p class="quiet small">Its files are kept apart from the open ones. Nothing is uploaded.</p>
      <input
        ref={folderInput}
        id="other-folder"
        type="file"
        hidden
        {...{ webkitdirectory: true }}
        onChange={(event) => compareWithPickedFolder(takeFiles(event.currentTarget))}
      />
      <input
        ref={zipInput}
        id="other-zip"
        type="file"
        hidden
        onChange={(event) => onZipChosen(event.currentTarget)}
      />
    </div>
  );
}
