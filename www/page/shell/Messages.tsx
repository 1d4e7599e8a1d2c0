import type { JSX } from "preact";
import { allowHost, waitingLink } from "../share/receive";
import { dismiss, notices, progress } from "../state/notices";
import { grouped, plain } from "../text";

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

function WaitingLink(): JSX.Element | null {
  if (!waitingLink.value) return null;
  const { url, view } = waitingLink.value;
  const wanted = plain(view.needs?.map(({ path }) => path).join(", ") || (view.address?.path ?? "the file"));
  return (
    <div class="message asking">
      {url ? (
        <span class="grow">
          This link opens a file from <strong>{url.host}</strong>. Nothing has been fetched yet.
        </span>
      ) : (
        <span class="grow">
          This link shows files that it does not carry. Drop your own copy of <strong>{wanted}</strong>, or
          the folder that holds it.
        </span>
      )}
      {url && (
        <button type="button" class="primary" onClick={() => allowHost(url, view)}>
          Load from {url.host}
        </button>
      )}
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

export function Messages(): JSX.Element {
  return (
    <section class="messages" aria-label="Messages">
      <WaitingLink />
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={notice.isProblem ? "message problem" : "message"}
          role={notice.isProblem ? "alert" : "status"}
        >
          <span class="grow">{plain(notice.text)}</span>
          <button type="button" class="bare" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            ✕
          </button>
        </div>
      ))}
      <Progress />
    </section>
  );
}
