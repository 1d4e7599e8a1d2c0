import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  children: ComponentChildren;
}

/** Controls that fold away. As a popover, it closes on Escape, a click outside or the opening of another. */
export function Menu({ label, children }: Props): JSX.Element {
  const id = useId();
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div class="menu">
      <button type="button" popovertarget={id}>
        {label}
      </button>
      {/* Its content stays until it has closed, since only then does the focus go back to the button. */}
      <div
        id={id}
        popover="auto"
        onBeforeToggle={() => setIsOpen(true)}
        onToggle={({ newState }) => setIsOpen(newState === "open")}
      >
        {isOpen && children}
      </div>
    </div>
  );
}
