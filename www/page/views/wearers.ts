import type { Address, Wearer } from "#core";
import { ask } from "../engine";
import { keyOf } from "../text";
import { useAnswer } from "../widgets/hooks";

/** The controls and the details ask the same question together, and its answer takes reading models. */
let last: { key: string; answer: Promise<Wearer[]> } | undefined;

/** The first few models that wear a material or a picture. */
export function useWearers(address: Address, revision: number): Wearer[] {
  const key = `${keyOf(address)}\0${revision}`;
  const { value = [], isStale } = useAnswer(() => {
    if (last?.key !== key) last = { key, answer: ask("wearers", address) };
    return last.answer;
  }, [key]);
  return isStale ? [] : value;
}
