import type { JSX } from "preact";
import { waitingLink } from "../share/copies";
import { allowHost } from "../share/receive";
import type { StoredView } from "../share/stored";
import { dismiss, type Notice, notices, progress } from "../state/notices";
import { FEW_NAMES, grouped, plain, someOf } from "../text";

function Progress(): JSX.Element | null {
  if (!progress.value) return null;
  const { label, done, total, cancel } = progress.value;
  return (
    <div class="message">
      <span class="mono">
        {label}
        {total > 0 && ` ${grouped(done)} of ${grouped(total)}`}
      </span>
      {total > 0 ? (
        <progress class="grow" aria-label={label} value={done} max={total} />
      ) : (
        <progress class="grow" aria-label={label} />
      )}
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
      <span class="grow">
        This link opens a file from <strong>{url.host}</strong>. Nothing has been fetched yet.
      </span>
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
    <div class="grow">
      This link shows files that it does not carry. Drop your own copy of <strong>{plain(wanted)}</strong>, or
      the folder that holds it.
      {paths.length > FEW_NAMES && <Items items={paths} />}
    </div>
  );
}

function WaitingLink(): JSX.Element | null {
  if (!waitingLink.value) return null;
  const { url, view } = waitingLink.value;
  return (
    <div class="message asking">
      {url ? <AskForHost url={url} view={view} /> : <AskForFiles view={view} />}
      <button
        type="button"
        class="bare"
        aria-label="Ignore the link"
        onClick={() => (waitingLink.value = undefined)}
      >
        ✕
      </button>
    </div>
  );
}

function Message({ notice }: { notice: Notice }): JSX.Element {
  const { text, items, isProblem } = notice;
  return (
    <div class={isProblem ? "message problem" : "message"} role={isProblem ? "alert" : "status"}>
      <div class="grow">
        {plain(text)}
        {items.length > 0 && <Items items={items} />}
      </div>
      <button type="button" class="bare" aria-label="Dismiss" onClick={() => dismiss(notice)}>
        ✕
      </button>
    </div>
  );
}

export function Messages(): JSX.Element {
  return (
    <section class="messages" aria-label="Messages">
      <WaitingLink />
      {notices.value.map((notice) => (
        <Message key={notice.text} notice={notice} />
      ))}
      <Progress />
    </section>
  );
}
