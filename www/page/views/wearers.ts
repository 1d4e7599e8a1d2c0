import type { Address, Wearer } from "#core";
import { ask } from "../engine";
import { keyOf } from "../text";
import { useAnswer } from "../widgets/hooks";
import { KeptAnswer } from "../widgets/kept";

/** The controls and the details ask the same question together, and its answer takes reading models. */
const kept = new KeptAnswer<Wearer[]>();

/** The first few models that wear a material or a picture. */
export function useWearers(address: Address, revision: number): Wearer[] {
  const inputs = [keyOf(address), revision];
  const { value = [], isStale } = useAnswer(() => kept.get(inputs, () => ask("wearers", address)), inputs);
  return isStale ? [] : value;
}
