import type { JSX } from "preact";
import { waitingLink } from "../share/copies";
import { allowHost } from "../share/receive";
import type { StoredView } from "../share/stored";
import { type Action, dismiss, type Notice, notices, topicOf } from "../state/notices";
import { progress } from "../state/progress";
import { FEW_NAMES, grouped, plain, someOf } from "../text";
import { CloseButton } from "../widgets/controls";

function Progress(): JSX.Element | null {
  if (!progress.value) return null;
  const { label, done, total, cancel } = progress.value;
  const isCounted = total > 0;
  return (
    <div class="message">
      <div class="row wrap grow">
        <p class="mono">{isCounted ? `${label} ${grouped(done)} of ${grouped(total)}` : label}</p>
        <progress aria-label={label} {...(isCounted && { value: done, max: total })} />
      </div>
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** All that a message counts, one to a line. */
function Items({ items }: { items: string[] }): JSX.Element {
  return (
    <details>
      <summary>List them</summary>
      <pre class="mono" tabIndex={0}>
        {items.map(plain).join("\n")}
      </pre>
    </details>
  );
}

function AskForHost({ url, view }: { url: URL; view: StoredView }): JSX.Element {
  return (
    <>
      <p>
        This link opens a file from <strong>{url.host}</strong>. Nothing has been fetched yet.
      </p>
      <button type="button" class="primary" onClick={() => allowHost(url, view)}>
        Load from {url.host}
      </button>
    </>
  );
}

function AskForFiles({ view }: { view: StoredView }): JSX.Element {
  const paths = view.needs?.map(({ path }) => path) ?? [];
  const wanted = someOf(paths) || view.address?.path || "the file";
  return (
    <>
      <p>
        This link shows files that it does not carry. Drop your own copy of <strong>{plain(wanted)}</strong>,
        or the folder that holds it.
      </p>
      {paths.length > FEW_NAMES && <Items items={paths} />}
    </>
  );
}

function WaitingLink(): JSX.Element | null {
  if (!waitingLink.value) return null;
  const { url, view } = waitingLink.value;
  return (
    <div class="message asking">
      <div class="row wrap grow">
        {url ? <AskForHost url={url} view={view} /> : <AskForFiles view={view} />}
      </div>
      <CloseButton label="Ignore the link" onClick={() => (waitingLink.value = undefined)} />
    </div>
  );
}

function Message({ notice }: { notice: Notice }): JSX.Element {
  const { text, items = [], isProblem, action } = notice;
  const take = ({ run }: Action): void => {
    dismiss(notice);
    run();
  };
  return (
    <div class={isProblem ? "message problem" : "message"} role={isProblem ? "alert" : "status"}>
      <div class="row wrap grow">
        <p>{plain(text)}</p>
        {action && (
          <button type="button" onClick={() => take(action)}>
            {plain(action.label)}
          </button>
        )}
        {items.length > 0 && <Items items={items} />}
      </div>
      <CloseButton label="Dismiss" onClick={() => dismiss(notice)} />
    </div>
  );
}

/** The newest comes first, since older ones may have filled the room. */
export function Messages(): JSX.Element {
  return (
    <section class="messages" aria-label="Messages">
      <Progress />
      <WaitingLink />
      {notices.value.toReversed().map((notice) => (
        <Message key={topicOf(notice)} notice={notice} />
      ))}
    </section>
  );
}
