import type { JSX } from "preact";
import { plain } from "../text";

/** A file's name that is cut, where it has to be, before its extension. */
export function FileName({ name }: { name: string }): JSX.Element {
  const shown = plain(name);
  const [extension = ""] = /\.\w{1,4}$/.exec(shown) ?? [];
  const stem = shown.slice(0, shown.length - extension.length);
  return (
    <span class="name grow file-name" title={shown}>
      <span>{stem}</span>
      {extension}
    </span>
  );
}
