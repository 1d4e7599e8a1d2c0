import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  children: ComponentChildren;
}

/** Controls that fold away. It stays open while the picture is used, until Escape or another menu closes it. */
export function Menu({ label, children }: Props): JSX.Element {
  const summary = useRef<HTMLElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !isOpen) return;
    event.stopPropagation();
    setIsOpen(false);
    summary.current?.focus();
  };
  return (
    <details
      class="menu"
      name="tools"
      open={isOpen}
      onToggle={(event) => setIsOpen(event.currentTarget.open)}
      onKeyDown={closeOnEscape}
    >
      <summary ref={summary}>{label}</summary>
      {isOpen && <div>{children}</div>}
    </details>
  );
}
