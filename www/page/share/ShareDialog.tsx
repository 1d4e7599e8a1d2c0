import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sizeOfPath } from "../engine";
import { save } from "../files/save";
import { attempt, copyText } from "../state/notices";
import { address } from "../state/view";
import { counted, fileName, fileSize, grouped, plain } from "../text";
import { Dialog } from "../widgets/Dialog";
import { useAnswer } from "../widgets/hooks";
import { type LinkForm, makeLink, makePage, neededPaths, readablePaths } from "./send";

/** What a Discord message holds, and what Firefox opens. */
const CHAT_LENGTH = 2000;
const BROWSER_LENGTH = 1_048_576;
/** Files that could not compress to a link are not worth compressing. */
const HOPELESS_BYTES = 32 << 20;
const MOST_LISTED = 200;

const FORMS: [LinkForm["form"], string, string][] = [
  ["files", "Carry the files", "The link itself holds the files below. No server sees them."],
  ["hash", "They have the files", "Only paths and hashes. It opens when they drop their own copy."],
  ["url", "The files are hosted", "Names a file or zip on the web."],
];

function Verdict({ length }: { length: number }): JSX.Element {
  const [tone, advice] =
    length > BROWSER_LENGTH
      ? ["error", "too long for a browser. Use a short form, or save a page."]
      : length > CHAT_LENGTH
        ? [
            "warning",
            "too long for chat, which cuts links near 2,000. It suits email; for chat, use a short form or save a page.",
          ]
        : ["ok", "short enough for chat."];
  const size = Number.isFinite(length) ? `${grouped(length)} characters` : "Millions of characters";
  return (
    <p class={`verdict-line ${tone}`} role="status">
      {size}: {advice}
    </p>
  );
}

export function ShareDialog(): JSX.Element {
  const [form, setForm] = useState<LinkForm["form"]>("files");
  const [url, setUrl] = useState("");
  const paths = useAnswer(neededPaths, []).value;
  const total = paths?.reduce((sum, path) => sum + sizeOfPath(path), 0) ?? 0;
  const isHopeless = form === "files" && total > HOPELESS_BYTES;
  const isWanted = paths && !isHopeless && (form !== "url" || url.trim() !== "");
  const made = useAnswer(
    async () => (isWanted ? makeLink(paths, { form, url: url.trim() }) : undefined),
    [paths, form, url],
  );
  const link = made.isStale || (made.value?.length ?? 0) > BROWSER_LENGTH ? undefined : made.value;

  const copy = (text: string): void => copyText(text, "Select the link and copy it yourself.");
  const savePage = (chosen: string[]): void =>
    attempt("The page could not be saved.", async () =>
      save(fileName(address.value?.path ?? "texeltrace"), "html", await makePage(chosen)),
    );
  const everything = readablePaths();

  return (
    <Dialog title="Share this view">
      <fieldset class="choices">
        <legend class="unseen">Kind of link</legend>
        {FORMS.map(([id, label, hint]) => (
          <label key={id}>
            <input type="radio" name="form" checked={form === id} onChange={() => setForm(id)} />
            <strong>{label}</strong> <span class="quiet">{hint}</span>
          </label>
        ))}
      </fieldset>
      {form === "url" && (
        <input
          type="url"
          aria-label="Address of the file or zip"
          placeholder="https://example.org/content.zip"
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
      )}
      <h3>
        {counted(paths?.length ?? 0, "file")}, {fileSize(total)}
      </h3>
      <ul class="file-list" tabIndex={0} aria-label="Files that this view needs">
        {paths?.slice(0, MOST_LISTED).map((path) => (
          <li key={path}>
            <span>{plain(path)}</span>
            <span class="quiet">{fileSize(sizeOfPath(path))}</span>
          </li>
        ))}
        {paths && paths.length > MOST_LISTED && (
          <li class="quiet">and {grouped(paths.length - MOST_LISTED)} more</li>
        )}
      </ul>
      <div class="row">
        <input
          class="grow mono"
          readOnly
          aria-label="Link"
          value={link ?? ""}
          placeholder={made.isStale ? "Making the link…" : ""}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="primary" disabled={!link} onClick={() => link && copy(link)}>
          Copy link
        </button>
      </div>
      {made.problem && (
        <p class="verdict-line error" role="alert">
          {made.problem}
        </p>
      )}
      {(isHopeless || made.value) && <Verdict length={made.value?.length ?? Number.POSITIVE_INFINITY} />}
      {location.protocol === "file:" && (
        <p class="quiet">This page is on your disk, so its links work only here. Save a page to share it.</p>
      )}
      <div class="row wrap">
        <button type="button" disabled={!paths} onClick={() => paths && savePage(paths)}>
          Save as page
        </button>
        {paths && everything.length > paths.length && (
          <button type="button" onClick={() => savePage(everything)}>
            Save with all {counted(everything.length, "file")}
          </button>
        )}
        <button
          type="button"
          disabled={!link}
          onClick={() =>
            link &&
            copy(
              `<iframe src="${link.replace("#", "?embed#").replaceAll("&", "&amp;")}" width="800" height="560" title="Texeltrace"></iframe>`,
            )
          }
        >
          Copy embed code
        </button>
      </div>
    </Dialog>
  );
}
