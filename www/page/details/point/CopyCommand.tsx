import type { JSX } from "preact";
import { NO_CHOICES } from "../../engine/journal";
import { copyText } from "../../files/clipboard";
import { attempt, notify } from "../../state/notices";
import { useAnswer } from "../../widgets/hooks";
import { choicesFor, probeCommand, type Traced } from "./command";

export function CopyCommand({ traced, revision }: { traced: Traced; revision: number }): JSX.Element {
  const { path } = (traced.probe.item ?? traced.probe).address;
  // They are fetched beforehand, since Safari lets a page copy only at the very moment of a click.
  const choices = useAnswer(() => choicesFor(path), [path, revision]);
  const copy = async (): Promise<void> => {
    await copyText(probeCommand(traced, choices.value ?? NO_CHOICES));
    notify("Copied.");
  };
  return (
    <button
      type="button"
      class="link"
      disabled={choices.isStale}
      onClick={() => attempt("It could not be copied.", copy)}
    >
      Copy as a probe command
    </button>
  );
}
