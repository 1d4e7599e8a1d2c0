import type { JSX } from "preact";
import { plain } from "../text";

export interface Remark {
  tone: "ok" | "warning" | "error";
  text: string;
}

/** The dialog covers the page's own messages, so it says for itself how things stand. */
export function RemarkLine({ tone, text }: Remark): JSX.Element {
  return (
    <p class={`verdict-line ${tone}`} role={tone === "error" ? "alert" : "status"}>
      {plain(text)}
    </p>
  );
}
