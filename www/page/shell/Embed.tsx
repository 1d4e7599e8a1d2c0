import type { ComponentChildren, JSX } from "preact";
import { pixel, spot } from "../state/view";
import { wholePageUrl } from "./embedding";
import { Messages } from "./Messages";

/** The frame within another site's page. The picture has all the width until a point of it is traced. */
export function Embed({ children }: { children: ComponentChildren }): JSX.Element {
  const isTracing = pixel.value !== undefined || spot.value !== undefined;
  return (
    <div class={isTracing ? "app embedded tracing" : "app embedded"}>
      <main>
        {children}
        <a class="escape" href={wholePageUrl()} target="_blank" rel="noreferrer">
          Open in Texeltrace
        </a>
      </main>
      <Messages />
    </div>
  );
}
