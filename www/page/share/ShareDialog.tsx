import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../shared/errors";
import { fileName } from "../../shared/paths";
import { copyText } from "../files/clipboard";
import { save } from "../files/save";
import { revision } from "../state/catalog";
import { address, snapshot } from "../state/view";
import { counted, fileSize, grouped, plain } from "../text";
import { Dialog } from "../widgets/Dialog";
import { useAnswer } from "../widgets/hooks";
import { filesOfView } from "./contents";
import { FileList, totalSize } from "./FileList";
import { faultOfAddress } from "./hosted";
import { OtherFiles } from "./OtherFiles";
import { type Remark, RemarkLine } from "./RemarkLine";
import { ReportOffer } from "./ReportOffer";
import { embedCode, type LinkForm, makeLink, makePage } from "./send";

/** What a Discord message holds, and what Firefox opens. */
const CHAT_LENGTH = 2000;
const BROWSER_LENGTH = 1_048_576;
/** Files that could not compress to a link are not worth compressing. */
const HOPELESS_BYTES = 32 << 20;
/** An overview of more than this is not packed until the user asks. */
const CASUAL_BYTES = 1 << 20;

const FORMS: { form: LinkForm; label: string; hint: string }[] = [
  {
    form: "files",
    label: "Carry the files",
    hint: "The link itself holds the files below. No server sees them.",
  },
  {
    form: "hash",
    label: "They have the files",
    hint: "Only paths and hashes. It opens when they drop their own copy.",
  },
  { form: "url", label: "The files are hosted", hint: "Names a file or zip on the web." },
];

function verdictOn(length: number, form: LinkForm): Remark {
  const size = Number.isFinite(length) ? `${grouped(length)} characters` : "Millions of characters";
  const remedy = form === "files" ? "use a short form or save a page" : "save a page";
  if (length > BROWSER_LENGTH) return { tone: "error", text: `${size}: too long for a browser; ${remedy}.` };
  if (length <= CHAT_LENGTH) return { tone: "ok", text: `${size}: short enough for chat.` };
  const advice = `too long for chat, which cuts links near 2,000, and mail may cut it too. To send it, ${remedy}.`;
  return { tone: "warning", text: `${size}: ${advice}` };
}

/** The link, if one can be made, and what there is to say of it. */
async function tryLink(
  paths: string[],
  form: LinkForm,
  url: string,
): Promise<{ link?: string; verdict?: Remark }> {
  if (form === "url" && !url) return {};
  const fault = form === "url" && faultOfAddress(url);
  if (fault) return { verdict: { tone: "error", text: fault } };
  if (form === "files" && totalSize(paths) > HOPELESS_BYTES)
    return { verdict: verdictOn(Number.POSITIVE_INFINITY, form) };
  const link = await makeLink(paths, form, url);
  const verdict = verdictOn(link.length, form);
  return link.length > BROWSER_LENGTH ? { verdict } : { link, verdict };
}

function FormChoices({
  chosen,
  onChange,
}: {
  chosen: LinkForm;
  onChange(form: LinkForm): void;
}): JSX.Element {
  return (
    <fieldset class="choices">
      <legend class="unseen">Kind of link</legend>
      {FORMS.map(({ form, label, hint }) => (
        <label key={form}>
          <input type="radio" name="form" checked={form === chosen} onChange={() => onChange(form)} />
          <strong>{label}</strong> <span class="quiet">{hint}</span>
        </label>
      ))}
    </fieldset>
  );
}

function Sharing({ used }: { used: string[] }): JSX.Element {
  const [form, setForm] = useState<LinkForm>("files");
  const [url, setUrl] = useState("");
  const [outcome, setOutcome] = useState<Remark | undefined>(undefined);
  const made = useAnswer(() => tryLink(used, form, url.trim()), [used, form, url]);
  const link = made.isStale ? undefined : made.value?.link;

  const report = (work: Promise<void>, success: string, failure: string): Promise<void> =>
    work.then(
      () => setOutcome({ tone: "ok", text: success }),
      (thrown: unknown) => setOutcome({ tone: "error", text: `${failure} ${messageOf(thrown)}` }),
    );
  const copy = (text: string): Promise<void> =>
    report(copyText(text), "Copied.", "Select the link and copy it yourself.");
  const savePage = (paths: string[]): Promise<void> => {
    const name = fileName(address.value?.path ?? "texeltrace");
    const saving = makePage(paths).then((page) => save(name, "html", page));
    return report(
      saving,
      `Saved a page with ${counted(paths.length, "file")}.`,
      "The page could not be saved.",
    );
  };

  return (
    <>
      <FormChoices chosen={form} onChange={setForm} />
      {form === "url" && (
        <input
          type="url"
          aria-label="Address of the file or zip"
          placeholder="https://example.org/content.zip"
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
      )}
      <FileList heading="This view uses" paths={used} />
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
      {made.problem && <RemarkLine tone="error" text={made.problem} />}
      {made.value?.verdict && <RemarkLine {...made.value.verdict} />}
      {location.protocol === "file:" && (
        <p class="quiet">This page is on your disk, so its links work only here. Save a page to share it.</p>
      )}
      <div class="row wrap">
        <button type="button" onClick={() => savePage(used)}>
          Save as page
        </button>
        <button type="button" disabled={!link} onClick={() => link && copy(embedCode(link))}>
          Copy embed code
        </button>
      </div>
      {/* Listing every open file takes longer than a link, so it comes second. */}
      {(made.value || made.problem) && <OtherFiles used={used} onSave={savePage} />}
      {outcome && (
        <div class="outcome">
          <RemarkLine {...outcome} />
        </div>
      )}
    </>
  );
}

/** An overview draws on every asset, so its link comes second, and a large one only on request. */
function SharingOverview({ used }: { used: string[] }): JSX.Element {
  const bytes = totalSize(used);
  const [isOpen, setOpen] = useState(bytes <= CASUAL_BYTES);
  return (
    <details class="instead" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        Or share the overview itself, which uses {counted(used.length, "file")}, {fileSize(bytes)}
      </summary>
      {isOpen && (
        <div>
          <Sharing used={used} />
        </div>
      )}
    </details>
  );
}

export function ShareDialog(): JSX.Element {
  const [view] = useState(snapshot);
  const { value: used, problem } = useAnswer(() => filesOfView(snapshot()), [revision.value]);
  const isOverview = !view.address && !view.sheet;
  const Body = isOverview ? SharingOverview : Sharing;
  return (
    <Dialog title="Share this view">
      {isOverview && <ReportOffer />}
      {used ? <Body used={used} /> : <p class="quiet">{plain(problem ?? "Finding its files…")}</p>}
    </Dialog>
  );
}
