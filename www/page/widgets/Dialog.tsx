import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/view";
import { CloseButton } from "./controls";

export function closeDialog(): void {
  dialog.value = undefined;
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opened = element.current;
    opened?.showModal();
    // Only a dialog that is closed before it is removed gives the focus back to what opened it.
    return () => opened?.close();
  }, []);
  // The `close` event comes later than `cancel`, and a key pressed meanwhile would be lost.
  return (
    <dialog ref={element} aria-labelledby="dialog-title" closedby="any" onCancel={closeDialog}>
      <div class="row">
        <h2 id="dialog-title" class="grow">
          {title}
        </h2>
        <CloseButton label="Close" onClick={closeDialog} />
      </div>
      {children}
    </dialog>
  );
}
