import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/view";

export function Dialog({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  // The `close` event comes late, and a key pressed meanwhile would be lost.
  const close = (): void => {
    element.current?.close();
    dialog.value = undefined;
  };
  return (
    <dialog ref={element} aria-labelledby="dialog-title" closedby="any" onCancel={close}>
      <div class="row">
        <h2 id="dialog-title" class="grow">
          {title}
        </h2>
        <button type="button" class="bare" aria-label="Close" onClick={close}>
          ✕
        </button>
      </div>
      {children}
    </dialog>
  );
}
