import type { JSX } from "preact";
import { worksOffline } from "./offline";

export function OfflineNote(): JSX.Element {
  return (
    <small class="note quiet offline" aria-live="polite">
      {worksOffline.value && "Works offline"}
    </small>
  );
}
