import type { JSX } from "preact";
import type { Address } from "#core";
import { openWearer } from "../state/view";
import { keyOf, plain, someOf } from "../text";
import { useWearers } from "../views/wearers";

/** The models that wear something. Each opens with the parts that do picked out. */
export function Wearers({ address, revision }: { address: Address; revision: number }): JSX.Element | null {
  const wearers = useWearers(address, revision);
  if (wearers.length === 0) return null;
  return (
    <section aria-label="Worn by">
      <h2>Worn by</h2>
      {wearers.map(({ model, surface, parts }) => (
        <button
          type="button"
          class="link"
          key={keyOf(surface)}
          title={model.address.path}
          onClick={() => openWearer(surface, address)}
        >
          {plain(parts.length > 0 ? `${model.name}: ${someOf(parts)}` : model.name)}
        </button>
      ))}
    </section>
  );
}
